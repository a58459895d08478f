package dev.firesteel.api;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Setting;
import dev.firesteel.expression.Attribute;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.Layout;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The methods of a [Dataset] that turn columns into rows.
public final class Reshaping implements InSession {
    private final Dataset frame;

    Reshaping(Dataset frame) {
        this.frame = frame;
    }

    @Override
    public SparkSession sparkSession() {
        return frame.sparkSession();
    }

    /// @param values null for every column that is not in `ids`
    public Dataset unpivot(List<Column> ids, @Nullable List<Column> values, String variableName, String valueName) {
        List<Relation.UnpivotGroup> groups = values == null
                ? null
                : values.stream()
                        .map(value -> new Relation.UnpivotGroup(List.of(value.term()), null))
                        .toList();
        return sparkSession()
                .frame(new Relation.Unpivot(
                        frame.resolved(), Column.terms(ids), groups, variableName, List.of(valueName), true));
    }

    /// Runs the query, since its rows decide the columns. Rows whose index is null are left out.
    ///
    /// @param index the column whose values become the names; null for the first
    public Dataset transpose(@Nullable Column index) {
        List<Attribute> columns = frame.plan().output();
        Attribute chosen = frame.select(List.of(index == null ? Column.at(0) : index))
                .plan()
                .output()
                .getFirst();
        int indexAt = columns.indexOf(chosen);
        if (indexAt < 0
                || chosen.type().layout() == Layout.ARRAY
                || chosen.type().layout() == Layout.STRUCT) {
            throw ApiErrors.TRANSPOSE_INDEX.with("column", chosen.name());
        }
        int[] others =
                IntStream.range(0, columns.size()).filter(at -> at != indexAt).toArray();
        DataType common = commonType(
                Arrays.stream(others).mapToObj(at -> columns.get(at).type()).toList());

        List<Column> cells =
                new ArrayList<>(List.of(Column.at(indexAt), Column.at(indexAt).cast(Atomic.STRING)));
        for (int at : others) cells.add(Column.at(at).cast(common));
        Dataset named =
                frame.filter(Column.call("isnotnull", Column.at(indexAt))).select(cells);
        List<List<@Nullable Object>> rows = futureColumns(named, "transpose", Keys.TRANSPOSE_MAX_VALUES);

        List<StructField> fields = new ArrayList<>(List.of(new StructField("key", Atomic.STRING, false)));
        for (List<@Nullable Object> row : rows) fields.add(new StructField(String.valueOf(row.get(1)), common, true));
        List<List<@Nullable Object>> turned = new ArrayList<>();
        for (int other = 0; other < others.length; other++) {
            List<@Nullable Object> values =
                    new ArrayList<>(List.of(columns.get(others[other]).name()));
            for (List<@Nullable Object> row : rows) values.add(row.get(2 + other));
            turned.add(values);
        }
        return sparkSession().frame(new StructType(fields), turned);
    }

    private DataType commonType(List<DataType> types) {
        DataType common = types.isEmpty() ? Atomic.STRING : types.getFirst();
        for (DataType type : types) {
            DataType wider = Coercion.widerType(common, type, sparkSession().settings());
            boolean textWithOthers = (common == Atomic.STRING) != (type == Atomic.STRING) && type != Atomic.NULL;
            if (wider == null || (textWithOthers && common != Atomic.NULL)) {
                throw ApiErrors.TRANSPOSE_TYPES.with("dt1", common.sql(), "dt2", type.sql());
            }
            common = wider;
        }
        return common;
    }

    /// The rows of a frame, sorted by its first column, that are each to become a column. Too many are refused.
    static List<List<@Nullable Object>> futureColumns(Dataset rows, String method, Setting<Integer> limit) {
        int most = rows.sparkSession().settings().get(limit);
        int enough = (int) Math.min(most + 1L, Integer.MAX_VALUE);
        List<List<@Nullable Object>> found =
                rows.limit(enough).sort(List.of(Column.at(0))).collectRows();
        if (found.size() > most) {
            throw ApiErrors.TOO_MANY_COLUMNS.with("method", method, "maxValues", most, "config", limit.key());
        }
        return found;
    }
}
