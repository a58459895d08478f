package dev.firesteel.sql;

import static java.util.Objects.requireNonNull;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.cast.Casts;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import dev.firesteel.vector.Binary;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/// The values of numbers and of typed strings such as `DATE '2024-02-29'`.
final class Literals {
    private final Script script;

    Literals(Script script) {
        this.script = script;
    }

    static Term.Literal string(String value) {
        return new Term.Literal(value, Atomic.STRING);
    }

    static Term.Literal integer(int value) {
        return new Term.Literal((long) value, Atomic.INT);
    }

    static Term.Literal truth(boolean value) {
        return new Term.Literal(value, Atomic.BOOLEAN);
    }

    /// The sign belongs to the number, so that the smallest INT is an INT.
    Term.Literal number(Token token, boolean negative) {
        String written = (negative ? "-" : "") + Script.upperCase(token);
        if (token.getType() == SqlParser.INTEGER && written.length() < 10) return integer(Integer.parseInt(written));
        String digits = written.substring(0, written.length() - 1);
        try {
            if (written.endsWith("BD")) return decimal(written.substring(0, written.length() - 2), token);
            return switch (written.charAt(digits.length())) {
                case 'Y' -> integral(digits, Atomic.BYTE, Byte.SIZE, token);
                case 'S' -> integral(digits, Atomic.SHORT, Short.SIZE, token);
                case 'L' -> integral(digits, Atomic.LONG, Long.SIZE, token);
                case 'F' -> floating(digits, Float.parseFloat(digits), Atomic.FLOAT, token);
                case 'D' -> floating(digits, Double.parseDouble(digits), Atomic.DOUBLE, token);
                default -> withoutSuffix(written, token);
            };
        } catch (NumberFormatException _) {
            throw outOfRange(written, "decimal", token);
        }
    }

    /// A count or a size that the grammar takes as an INTEGER.
    int count(Token token) {
        return (int) (long) requireNonNull(
                integral(token.getText(), Atomic.INT, Integer.SIZE, token).value());
    }

    private Term.Literal withoutSuffix(String written, Token token) {
        if (written.contains("E")) return floating(written, Double.parseDouble(written), Atomic.DOUBLE, token);
        if (written.contains(".") || written.length() > 100) return decimal(written, token);
        BigInteger value = new BigInteger(written);
        if (value.bitLength() >= Long.SIZE) return decimal(written, token);
        return new Term.Literal(value.longValue(), value.bitLength() < Integer.SIZE ? Atomic.INT : Atomic.LONG);
    }

    private Term.Literal integral(String digits, Atomic type, int bits, Token token) {
        BigInteger value = new BigInteger(digits);
        if (value.bitLength() >= bits) throw outOfRange(digits, type.simpleName(), token);
        return new Term.Literal(value.longValue(), type);
    }

    private Term.Literal floating(String digits, double value, Atomic type, Token token) {
        double largest = type == Atomic.FLOAT ? Float.MAX_VALUE : Double.MAX_VALUE;
        if (new BigDecimal(digits).abs().compareTo(BigDecimal.valueOf(largest)) > 0) {
            throw outOfRange(digits, type.simpleName(), token);
        }
        return new Term.Literal(value, type);
    }

    private Term.Literal decimal(String digits, Token token) {
        BigDecimal value = new BigDecimal(digits);
        int scale = Math.max(value.scale(), 0);
        long precision = Math.max((long) value.precision() - Math.min(value.scale(), 0), scale);
        DecimalType type = decimalType(precision, scale, token);
        return new Term.Literal(value.setScale(scale), type);
    }

    DecimalType decimalType(long precision, int scale, Token token) {
        if (precision > DecimalType.MAX_PRECISION) {
            throw script.error(
                    SyntaxErrors.DECIMAL_TOO_WIDE,
                    token,
                    "precision",
                    precision,
                    "maxPrecision",
                    DecimalType.MAX_PRECISION);
        }
        if (precision == 0 || scale > precision) {
            throw script.error(
                    SyntaxErrors.INVALID,
                    token,
                    "message",
                    "A decimal's precision is at least 1, and at least its scale");
        }
        return new DecimalType((int) precision, scale);
    }

    private QueryException outOfRange(String digits, String type, Token token) {
        return script.error(SyntaxErrors.NUMBER_RANGE, token, "rawStrippedQualifier", digits, "typeName", type);
    }

    Term.Literal typed(SqlParser.TypedLiteralContext node) {
        String type = Script.upperCase(node.start);
        String text = Quoting.string(node.STRING());
        return switch (type) {
            case "DATE" -> moment(text, Atomic.DATE, node);
            case "TIMESTAMP", "TIMESTAMP_LTZ" -> moment(text, Atomic.TIMESTAMP, node);
            case "TIMESTAMP_NTZ" -> moment(text, Atomic.TIMESTAMP_NTZ, node);
            case "X" -> binary(text, node);
            case "TIME" -> throw CommonErrors.notImplemented("the TIME type");
            default -> throw script.error(SyntaxErrors.LITERAL_TYPE, node, "unsupportedType", type);
        };
    }

    private Term.Literal binary(String digits, ParserRuleContext node) {
        if (!digits.chars().allMatch(HexFormat::isHexDigit)) throw invalid("X", digits, node);
        return new Term.Literal(
                new Binary(HexFormat.of().parseHex("0".repeat(digits.length() % 2) + digits)), Atomic.BINARY);
    }

    private Term.Literal moment(String text, Atomic type, ParserRuleContext node) {
        Term.Literal value = cast(special(text), type);
        if (value.value() == null) throw invalid(type.sql(), text, node);
        return value;
    }

    /// Spells out the words that stand for a moment.
    private String special(String text) {
        ZoneId zone = script.settings().zone();
        return switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "epoch" -> "1970-01-01T00:00:00Z";
            case "now" -> OffsetDateTime.now(zone).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
            case "today" -> LocalDate.now(zone).toString();
            case "yesterday" -> LocalDate.now(zone).minusDays(1).toString();
            case "tomorrow" -> LocalDate.now(zone).plusDays(1).toString();
            default -> text;
        };
    }

    /// `text` as a value of `type`, which is null if it is not one.
    Term.Literal cast(String text, DataType type) {
        Literal value = Evaluator.fold(Casts.tryCast(Literal.of(text), type, script.settings()));
        return new Term.Literal(value.value(), type);
    }

    QueryException invalid(String type, String text, ParserRuleContext node) {
        return script.error(SyntaxErrors.TYPED_LITERAL, node, "valueType", type, "value", text);
    }
}
