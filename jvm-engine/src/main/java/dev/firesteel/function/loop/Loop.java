package dev.firesteel.function.loop;

import dev.firesteel.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/// The generated loop of one method, with that method's views and state.
public interface Loop {
    /// Calls the method for each row that `validity` does not rule out. Arguments may have more than `rows` rows.
    void run(FlatVector[] arguments, int rows, long @Nullable [] validity, Result result);
}
