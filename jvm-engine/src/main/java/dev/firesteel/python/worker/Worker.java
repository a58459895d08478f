package dev.firesteel.python.worker;

import dev.firesteel.python.wire.Connection;
import java.io.IOException;

/// A Python process that runs one task at a time.
///
/// @param hasArrow whether it was forked with pandas and PyArrow loaded
/// @param generation see [WorkerPool#retireWorkers]
record Worker(Daemon daemon, long pid, Connection connection, boolean hasArrow, int generation) {
    /// Whether it is still there. An idle worker sends nothing, so anything to read is the end of its socket.
    boolean isAlive() {
        try {
            return connection.poll() == null;
        } catch (IOException gone) {
            return false;
        }
    }

    /// Kills it, and says how it ended: that is news only if it had died before.
    String end() {
        try (connection) {
            return daemon.end(pid);
        }
    }
}
