package dev.firesteel.expression;

import dev.firesteel.type.DataType;
import dev.firesteel.vector.Binary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A user's Python function, pickled. What it takes and gives within its [Kind], such as pandas' series or Arrow's
/// arrays, only the worker knows.
///
/// @param id stands for the pickle, which may be large, wherever functions are compared or cached
/// @param returnType for a function that gives rows, their schema
/// @param observesPartitions whether it asks which partition it is working on
/// @param interpreter the command that starts the daemon of its workers
/// @param program its steps, if it may be compiled
/// @param remark why it is not compiled
public record PythonFunction(
        String id,
        String name,
        Kind kind,
        Binary pickled,
        DataType returnType,
        boolean deterministic,
        boolean observesPartitions,
        List<String> interpreter,
        List<Instruction> program,
        String remark) {

    public PythonFunction with(List<Instruction> steps, String obstacle) {
        return new PythonFunction(
                id, name, kind, pickled, returnType, deterministic, observesPartitions, interpreter, steps, obstacle);
    }

    /// How the function is called.
    public enum Kind {
        /// Once for each row, with Python objects.
        SCALAR,
        /// Once for each batch, with columns.
        SERIES,
        /// Once for each partition, with an iterator of columns. It gives one value for each row.
        SERIES_ITERATOR,
        /// Once for each group or window frame, with columns. It gives one value.
        AGGREGATE,
        /// Once for each partition, with an iterator of batches. It gives any rows.
        PARTITIONS,
        /// Once for each partition, with an iterator of batches, each a list of Python objects for each column. It
        /// gives any rows, in the same form.
        OBJECT_PARTITIONS,
        /// Once for each group or pair of groups. It gives any rows.
        GROUPS,
        /// A class whose instance is called for each row, with Python objects. It gives any rows.
        TABLE,
        /// A class whose instance is called for each batch, with columns. It gives any rows.
        BATCH_TABLE;

        /// Whether it works on Python objects, and so needs neither pandas nor PyArrow.
        public boolean takesObjects() {
            return this == SCALAR || this == OBJECT_PARTITIONS || this == TABLE;
        }

        /// Whether it stands in `FROM`, and not in an expression.
        public boolean isTable() {
            return this == TABLE || this == BATCH_TABLE;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PythonFunction function && function.id.equals(id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
