package dev.firesteel.sql;

import dev.firesteel.error.QueryException;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.type.CalendarInterval.Unit;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;

/// Interval literals and types. A literal's type spans from the largest unit that it names to the smallest.
final class Intervals {
    private static final long MICROS_A_DAY = TimeUnit.DAYS.toMicros(1);

    private final Script script;

    Intervals(Script script) {
        this.script = script;
    }

    /// The type `INTERVAL unit` or `INTERVAL unit TO unit`, if there is one.
    static Optional<DataType> type(List<TerminalNode> units) {
        String written = units.stream().map(TerminalNode::getText).collect(Collectors.joining(" to ", "interval ", ""));
        Stream<DataType> yearMonth = Stream.of(YearMonthType.Field.values())
                .flatMap(start -> EnumSet.range(start, YearMonthType.Field.MONTH).stream()
                        .map(end -> new YearMonthType(start, end)));
        Stream<DataType> dayTime = Stream.of(DayTimeType.Field.values())
                .flatMap(start -> EnumSet.range(start, DayTimeType.Field.SECOND).stream()
                        .map(end -> new DayTimeType(start, end)));
        return Stream.concat(yearMonth, dayTime)
                .filter(type -> type.simpleName().equalsIgnoreCase(written))
                .findFirst();
    }

    Term.Literal literal(SqlParser.IntervalContext node) {
        List<SqlParser.IntervalPartContext> parts = node.intervalPart();
        if (parts.stream().anyMatch(part -> part.TO() != null)) {
            if (parts.size() > 1) throw invalid(node, "A part with TO has to be the interval's only one");
            return range(parts.getFirst());
        }
        EnumSet<Unit> units = EnumSet.noneOf(Unit.class);
        if (node.STRING() == null) {
            String text = parts.stream().map(this::pair).collect(Collectors.joining(" "));
            return typed(CalendarInterval.parse(text, units::add), units, node);
        }
        String text = Quoting.string(node.STRING());
        CalendarInterval value;
        try {
            value = CalendarInterval.parse(text, units::add);
        } catch (QueryException failure) {
            throw new Literals(script).invalid("INTERVAL", text, node).causedBy(failure);
        }
        return typed(value, units, node);
    }

    private String pair(SqlParser.IntervalPartContext part) {
        String amount = amount(part);
        if (part.NUMBER() != null && amount.chars().anyMatch(Character::isLetter)) {
            throw script.syntaxError(part.NUMBER().getSymbol(), "expected a plain number");
        }
        if (amount.chars().anyMatch(Character::isLetter))
            throw invalid(part, "A unit follows a number, not '" + amount + "'");
        return amount + " " + part.TIME_UNIT(0).getText();
    }

    /// The part's number or string, with the sign that stands before it moved inside.
    private String amount(SqlParser.IntervalPartContext part) {
        String text;
        if (part.STRING() != null) {
            text = Quoting.string(part.STRING()).trim();
        } else if (part.parameter() == null) {
            text = (part.INTEGER() != null ? part.INTEGER() : part.NUMBER()).getText();
        } else if (script.parameter(part.parameter()) instanceof Term.Literal(Object value, DataType type)
                && (type.isNumeric() || type == Atomic.STRING)) {
            text = String.valueOf(value).trim();
        } else {
            throw invalid(part, "The amount has to be a number or a string");
        }
        if (part.DASH() == null) return text;
        return text.startsWith("-") ? text.substring(1) : "-" + text.replaceFirst("^\\+", "");
    }

    private Term.Literal range(SqlParser.IntervalPartContext part) {
        DataType type = type(part.TIME_UNIT()).orElseThrow(() -> invalid(part, "No interval spans these two units"));
        String text = amount(part);
        Term.Literal value = new Literals(script).cast(text, type);
        if (value.value() == null || part.INTEGER() != null || part.NUMBER() != null) {
            throw invalid(part, "'" + text + "' is not an " + type.sql());
        }
        return value;
    }

    private Term.Literal typed(CalendarInterval value, EnumSet<Unit> units, ParserRuleContext node) {
        Unit largest = Collections.min(units);
        Unit smallest = Collections.max(units);
        if (smallest.compareTo(Unit.MONTH) <= 0) {
            DataType type = new YearMonthType(
                    YearMonthType.Field.valueOf(largest.name()), YearMonthType.Field.valueOf(smallest.name()));
            return new Term.Literal((long) value.months(), type);
        }
        if (largest.compareTo(Unit.MONTH) <= 0)
            throw invalid(node, "Years and months cannot share an interval with smaller units");
        try {
            long micros = Math.addExact(Math.multiplyExact(MICROS_A_DAY, value.days()), value.micros());
            return new Term.Literal(micros, new DayTimeType(dayTimeField(largest), dayTimeField(smallest)));
        } catch (ArithmeticException _) {
            throw script.error(SyntaxErrors.INTERVAL_OVERFLOW, node);
        }
    }

    private static DayTimeType.Field dayTimeField(Unit unit) {
        return switch (unit) {
            case WEEK -> DayTimeType.Field.DAY;
            case MILLISECOND, MICROSECOND -> DayTimeType.Field.SECOND;
            default -> DayTimeType.Field.valueOf(unit.name());
        };
    }

    private QueryException invalid(ParserRuleContext node, String message) {
        return script.error(SyntaxErrors.INTERVAL, node, "message", message);
    }
}
