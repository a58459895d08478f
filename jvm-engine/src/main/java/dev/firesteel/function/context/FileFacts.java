package dev.firesteel.function.context;

import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.VectorKernel;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.Vector;
import java.util.List;

/// What is known of the file that a row came from. The optimizer puts the scan's own column in the place of [#marker].
public enum FileFacts implements VectorKernel {
    /// What stays of the marker above rows that no file gave.
    UNKNOWN;

    public static final StructType TYPE = new StructType(List.of(
            new StructField("file_path", Atomic.STRING, false),
            new StructField("file_name", Atomic.STRING, false),
            new StructField("file_size", Atomic.LONG, false),
            new StructField("file_block_start", Atomic.LONG, false),
            new StructField("file_block_length", Atomic.LONG, false),
            new StructField("file_modification_time", Atomic.TIMESTAMP, false)));

    public static Call marker() {
        return new Call("_metadata", UNKNOWN, List.of(), TYPE, false);
    }

    @Binder(name = {"input_file_name", "input_file_block_start", "input_file_block_length"})
    static Expression part(Invocation call) {
        return Structs.field(
                marker(),
                TYPE.names().indexOf(call.arity(0).name().replace("input_", "").replace("name", "path")));
    }

    @Override
    public Vector apply(Call call, Vector[] arguments, int rows) {
        return ConstantVector.of(TYPE, List.of("", "", -1L, -1L, -1L, 0L), rows);
    }

    @Override
    public boolean deterministic() {
        return false;
    }
}
