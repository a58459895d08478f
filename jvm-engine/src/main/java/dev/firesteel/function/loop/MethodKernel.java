package dev.firesteel.function.loop;

import dev.firesteel.config.Settings;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Kernel;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/// The kernel of a method for one value.
///
/// @param wide the twin that takes over when decimals outgrow a word
public record MethodKernel(
        ScalarMethod method, @Nullable ScalarMethod wide, boolean nullOnError, ZoneId zone, boolean ansi)
        implements Kernel {
    public static MethodKernel of(ScalarMethod method, Settings settings) {
        boolean ansi = settings.ansi();
        ScalarMethod wide = method.wide().isEmpty() ? null : FunctionIndex.method(method.wide(), ansi);
        ZoneId zone = method.stateful() ? settings.zone() : ZoneOffset.UTC;
        return new MethodKernel(method, wide, method.lenient() && !ansi, zone, ansi);
    }

    /// Whether a row with no null argument can give null.
    public boolean nullable() {
        return method.nullable() || nullOnError;
    }

    /// A call of a method, whose arguments are known to rule out the method's errors.
    public static Call infallible(Call call) {
        MethodKernel kernel = (MethodKernel) call.kernel();
        ScalarMethod wide = kernel.wide == null ? null : kernel.wide.infallible();
        Kernel safe = new MethodKernel(kernel.method.infallible(), wide, false, kernel.zone, kernel.ansi);
        return new Call(call.name(), safe, call.children(), call.type(), call.nullable());
    }

    @Override
    public boolean strict() {
        return true;
    }

    @Override
    public boolean canFail() {
        return !nullOnError && (method.canFail() || (wide != null && wide.canFail()));
    }

    @Override
    public boolean deterministic() {
        return method.deterministic();
    }

    @Override
    public Kernel orNull() {
        return new MethodKernel(method, wide, true, zone, ansi);
    }

    @Override
    public Instance open(Call call, int partition) {
        return new Running(new CallSite(call, zone, ansi, partition), this);
    }

    private static final class Running implements Instance {
        private final CallSite site;
        private final MethodKernel kernel;
        private final Loop loop;
        private final FlatVector[] flat;
        /// For each argument that `flat` holds spread out, the constant that it came from.
        private final @Nullable FlatVector[] constants;

        private @Nullable Loop wideLoop;
        private double bytesPerRow;

        Running(CallSite site, MethodKernel kernel) {
            this.site = site;
            this.kernel = kernel;
            loop = kernel.method.newLoop(site);
            flat = new FlatVector[site.call().children().size()];
            constants = new FlatVector[flat.length];
        }

        @Override
        public Vector apply(Vector[] arguments, int rows) {
            long[] validity = null;
            boolean narrow = true;
            for (int index = 0; index < flat.length; index++) {
                FlatVector constant = arguments[index] instanceof ConstantVector same ? same.value() : null;
                if (constant == null || constant != constants[index] || flat[index].size() < rows) {
                    flat[index] = arguments[index].flat();
                    constants[index] = constant;
                }
                validity = Bits.and(validity, flat[index].validity(), rows);
                narrow &= !(flat[index] instanceof WordVector words && words.highWords() != null);
            }
            if (kernel.wide == null) return run(loop, rows, validity);
            if (narrow) {
                try {
                    return run(loop, rows, validity);
                } catch (ArithmeticException outgrewAWord) {
                    return runWide(kernel.wide, rows, validity);
                }
            }
            return runWide(kernel.wide, rows, validity);
        }

        private Vector runWide(ScalarMethod wide, int rows, long @Nullable [] validity) {
            if (wideLoop == null) wideLoop = wide.newLoop(site);
            return run(wideLoop, rows, validity);
        }

        private Vector run(Loop chosen, int rows, long @Nullable [] validity) {
            Result result = new Result(
                    site.resultType(), rows, kernel.nullOnError, (long) Math.min(1 << 22, 1.1 * bytesPerRow * rows));
            chosen.run(flat, rows, validity, result);
            bytesPerRow = (double) result.writtenBytes() / Math.max(1, rows);
            return result.build(validity);
        }
    }
}
