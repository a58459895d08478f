package dev.firesteel.function.cast;

import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Coalesce;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Kernel;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DecimalType;
import java.util.stream.Stream;

/// The casts that are asked for: by `CAST`, by `TRY_CAST`, by writing to a table or by `show`.
public final class Casts {
    private Casts() {}

    public static Expression cast(Expression value, DataType to, Settings settings) {
        CastRules rules = settings.ansi() ? CastRules.ANSI : CastRules.LEGACY;
        if (!rules.allows(value.type(), to)) {
            throw CastErrors.refused(value.type(), to, CastRules.LEGACY.allows(value.type(), to));
        }
        return Conversion.of(settings).asWritten(value, to);
    }

    public static Expression tryCast(Expression value, DataType to, Settings settings) {
        if (!CastRules.TRY.allows(value.type(), to)) throw CastErrors.refused(value.type(), to, false);
        return Conversion.orNull(settings).convert(value, to);
    }

    /// A value as the type of the column that it is written to. One that does not fit is an error in either mode.
    public static Expression assign(Expression value, DataType to, String column, Settings settings) {
        if (!CastRules.STORE.allows(value.type(), to)) throw CastErrors.cannotStore(value.type(), to, column);
        Expression cast = Conversion.strict(settings).convert(value, to);
        if (!(cast instanceof Call call
                && call != value
                && to.isNumeric()
                && call.kernel().canFail())) return cast;
        return new Call(call.name(), new StoredNumber(call.kernel(), column), call.children(), to, call.nullable());
    }

    public static boolean canCast(DataType from, DataType to, Settings settings) {
        return (settings.ansi() ? CastRules.ANSI : CastRules.LEGACY).allows(from, to);
    }

    /// A cast that the caller knows to be sound, such as one to a type that [Coercion] chose.
    public static Expression coerce(Expression value, DataType to, Settings settings) {
        return value.type().equals(to) ? value : Conversion.of(settings).convert(value, to);
    }

    /// The text of a cell of `show`.
    public static Expression display(Expression value, Settings settings) {
        return Coalesce.of(Conversion.forDisplay(settings).convert(value, Atomic.STRING), Literal.of("NULL"));
    }

    @Binder(
            name = {
                "boolean",
                "tinyint",
                "smallint",
                "int",
                "bigint",
                "float",
                "double",
                "decimal",
                "date",
                "timestamp",
                "binary",
                "string"
            })
    static Expression castByName(Invocation call) {
        DataType to = Stream.<DataType>of(Atomic.values())
                .filter(type -> type.simpleName().equals(call.name()))
                .findFirst()
                .orElse(new DecimalType(10, 0));
        return cast(call.arity(1).argument(0), to, call.settings());
    }

    /// A cast whose overflow is reported as the fault of a write.
    private record StoredNumber(Kernel cast, String column) implements Kernel {
        @Override
        public Instance open(Call call, int partition) {
            Instance instance = cast.open(call, partition);
            return (arguments, rows) -> {
                try {
                    return instance.apply(arguments, rows);
                } catch (QueryException overflow) {
                    throw CastErrors.overflowInColumn(call.argument(0).type(), call.type(), column)
                            .causedBy(overflow);
                }
            };
        }

        @Override
        public boolean strict() {
            return true;
        }

        @Override
        public boolean canFail() {
            return true;
        }
    }
}
