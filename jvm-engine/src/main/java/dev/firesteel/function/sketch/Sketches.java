package dev.firesteel.function.sketch;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.QueryException;
import dev.firesteel.function.Invocation;
import dev.firesteel.type.Atomic;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.apache.datasketches.common.SketchesException;

/// What the families of sketches share.
final class Sketches {
    private Sketches() {}

    /// Reads a sketch that the user gave.
    static <T> T open(String errorClass, byte[] bytes, Function<MemorySegment, T> reader) {
        try {
            return reader.apply(MemorySegment.ofArray(bytes));
        } catch (SketchesException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw error(errorClass, "The bytes are not a sketch of this kind.").causedBy(e);
        }
    }

    /// The constant that sets a sketch's size.
    static int size(Invocation call, int index, int least, int most, String errorClass) {
        if (call.constant(index, Atomic.INT).value() instanceof Long size && size >= least && size <= most)
            return size.intValue();
        throw error(
                errorClass, "The size of the sketch of %s must be from %d to %d.".formatted(call.name(), least, most));
    }

    static QueryException error(String errorClass, String message) {
        return new ErrorClass(errorClass, "22546", ErrorClass.Kind.RUNTIME, "{message}").with("message", message);
    }
}
