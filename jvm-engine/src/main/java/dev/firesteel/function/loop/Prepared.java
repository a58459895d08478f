package dev.firesteel.function.loop;

import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A string argument that is dear to interpret, such as a pattern or a format. It is prepared again only when it
/// differs from the row before, so a constant is prepared once.
public abstract class Prepared extends Argument {
    private BytesVector values = new BytesBuilder(0).build();
    private byte @Nullable [] current;
    private int currentStart = -1;

    /// Sets this object up for a new value of the argument.
    protected abstract void prepare(String text);

    @Override
    public final void bind(FlatVector next) {
        if (next != values) currentStart = -1;
        values = (BytesVector) next;
    }

    @Override
    public final void seek(int row) {
        int start = values.starts()[row];
        int end = values.ends()[row];
        if (current != null && start == currentStart && end - start == current.length) return;
        if (current == null || !Arrays.equals(values.bytes(), start, end, current, 0, current.length)) {
            current = null;
            prepare(values.getString(row));
            current = values.getBytes(row);
        }
        currentStart = start;
    }
}
