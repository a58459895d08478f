package dev.firesteel.scheduler;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import dev.firesteel.memory.QueryMemory;
import dev.firesteel.operator.Task;
import org.objenesis.strategy.StdInstantiatorStrategy;

/// What `firesteel.test.checkTasks` checks.
final class TaskChecks {
    private static final ThreadLocal<Kryo> KRYO = ThreadLocal.withInitial(() -> {
        Kryo kryo = new Kryo();
        kryo.setRegistrationRequired(false);
        kryo.setReferences(true);
        kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
        return kryo;
    });

    private TaskChecks() {}

    /// The task as another JVM would receive it.
    static Task sent(Task task) {
        Output bytes = new Output(4096, -1);
        KRYO.get().writeObject(bytes, task);
        return KRYO.get().readObject(new Input(bytes.getBuffer(), 0, bytes.position()), Task.class);
    }

    static void requireReleased(QueryMemory memory) {
        if (memory.heldBytes() != 0)
            throw new IllegalStateException("a query left " + memory.heldBytes() + " bytes reserved");
    }
}
