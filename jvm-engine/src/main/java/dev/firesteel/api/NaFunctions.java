package dev.firesteel.api;

import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The methods of a [Dataset] that drop, fill and replace values. NaN is as missing as null.
///
/// A list of columns that is null stands for all of them.
public final class NaFunctions implements InSession {
    private final Dataset frame;
    private final List<Attribute> columns;

    NaFunctions(Dataset frame) {
        this.frame = frame;
        columns = frame.plan().output();
    }

    @Override
    public SparkSession sparkSession() {
        return frame.sparkSession();
    }

    /// Keeps the rows in which at least `least` of the named columns or fields have a value.
    public Dataset drop(int least, @Nullable List<String> names) {
        List<Column> present = new ArrayList<>();
        if (names == null) {
            for (int at = 0; at < columns.size(); at++)
                present.add(isPresent(Column.at(at), columns.get(at).type()));
        } else {
            for (String name : names)
                present.add(isPresent(Column.col(name), frame.attribute(name).type()));
        }
        if (least <= 0 || least > present.size()) return frame.filter(Column.lit(least <= 0));
        // Plain conditions reach the scan, which a count of them cannot.
        if (least == present.size()) return frame.filter(Column.reduce("and", present));
        if (least == 1) return frame.filter(Column.reduce("or", present));
        Column count = Column.reduce(
                "+", present.stream().map(flag -> flag.cast(Atomic.INT)).toList());
        return frame.filter(Column.call(">=", count, Column.lit(least)));
    }

    private static Column isPresent(Column value, DataType type) {
        Column notNull = Column.call("isnotnull", value);
        return type.isFloating()
                ? Column.call("and", notNull, Column.call("not", Column.call("isnan", value)))
                : notNull;
    }

    /// Keeps the rows in which all of these columns, or all columns, have a value.
    public Dataset drop(String... names) {
        return names.length == 0 ? drop(columns.size(), null) : drop(names.length, List.of(names));
    }

    /// Fills those of these columns, or of all columns, that are of the constant's kind.
    public Dataset fill(long constant, String... names) {
        return fillWith(constant, names);
    }

    public Dataset fill(double constant, String... names) {
        return fillWith(constant, names);
    }

    public Dataset fill(boolean constant, String... names) {
        return fillWith(constant, names);
    }

    public Dataset fill(String constant, String... names) {
        return fillWith(constant, names);
    }

    private Dataset fillWith(Object constant, String[] names) {
        return fill(Column.lit(constant), names.length == 0 ? null : List.of(names));
    }

    /// Fills those of the named columns that are of the filler's kind.
    public Dataset fill(Column filler, @Nullable List<String> names) {
        Kind kind = Kind.of(filler);
        Set<Attribute> chosen = chosen(names);
        return rewrite((column, value) -> chosen.contains(column) && Kind.of(column.type()) == kind
                ? filled(value, column.type(), filler)
                : null);
    }

    /// Fills each named column with its own value, cast to its type.
    public Dataset fill(Map<String, Column> fillers) {
        Map<Attribute, Column> byColumn = new HashMap<>();
        fillers.forEach((name, filler) -> byColumn.put(topLevel(name), filler));
        return rewrite((column, value) -> {
            Column filler = byColumn.get(column);
            return filler == null ? null : filled(value, column.type(), filler);
        });
    }

    private static Column filled(Column value, DataType type, Column filler) {
        Column known = type.isFloating() ? Column.call("nanvl", value, Column.lit(null, type)) : value;
        return Column.call("coalesce", known, filler.cast(type));
    }

    /// Puts `to[i]` in place of `from[i]`, in those of the named columns that are of their kind.
    public Dataset replace(@Nullable List<String> names, List<Column> from, List<Column> to) {
        Set<Attribute> chosen = chosen(names);
        if (from.isEmpty()) return frame;
        Kind kind = Kind.of(from.getFirst());
        if (kind == Kind.NULL
                || from.stream().anyMatch(old -> Kind.of(old) != kind)
                || to.stream().map(Kind::of).anyMatch(other -> other != kind && other != Kind.NULL)) {
            throw ApiErrors.MIXED_REPLACEMENT.with();
        }
        return rewrite((column, value) -> chosen.contains(column) && Kind.of(column.type()) == kind
                ? Column.when(
                        from.stream().map(old -> Column.call("=", value, old)).toList(),
                        to.stream()
                                .map(replacement -> replacement.cast(column.type()))
                                .toList(),
                        value)
                : null);
    }

    /// @param change gives a column's new value from its present one, or null to leave it
    private Dataset rewrite(BiFunction<Attribute, Column, @Nullable Column> change) {
        List<Column> results = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            Column changed = change.apply(columns.get(at), Column.at(at));
            results.add(
                    changed == null ? Column.at(at) : changed.as(columns.get(at).name()));
        }
        return frame.select(results);
    }

    private Set<Attribute> chosen(@Nullable List<String> names) {
        return names == null
                ? Set.copyOf(columns)
                : names.stream().map(this::topLevel).collect(Collectors.toSet());
    }

    private Attribute topLevel(String name) {
        Attribute column = frame.attribute(name);
        if (!columns.contains(column)) throw ApiErrors.NESTED_REPLACEMENT.with("colName", name);
        return column;
    }

    private enum Kind {
        NUMBER,
        STRING,
        BOOLEAN,
        NULL,
        OTHER;

        static Kind of(DataType type) {
            if (type.isNumeric()) return NUMBER;
            if (type == Atomic.STRING) return STRING;
            if (type == Atomic.BOOLEAN) return BOOLEAN;
            return type == Atomic.NULL ? NULL : OTHER;
        }

        static Kind of(Column constant) {
            Kind kind = constant.term() instanceof Term.Literal literal ? of(literal.type()) : OTHER;
            if (kind == OTHER) throw ApiErrors.MIXED_REPLACEMENT.with();
            return kind;
        }
    }
}
