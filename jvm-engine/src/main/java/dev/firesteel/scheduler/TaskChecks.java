package dev.firesteel.scheduler;

import dev.firesteel.memory.QueryMemory;
import dev.firesteel.operator.Task;

/// What `firesteel.test.checkTasks` checks.
final class TaskChecks {
    private TaskChecks() {}

    /// The task as another JVM would receive it.
    static Task sent(Task task) {
        return (Task) Serialization.read(Serialization.write(task));
    }

    static void requireReleased(QueryMemory memory) {
        if (memory.heldBytes() != 0)
            throw new IllegalStateException("a query left " + memory.heldBytes() + " bytes reserved");
    }
}
