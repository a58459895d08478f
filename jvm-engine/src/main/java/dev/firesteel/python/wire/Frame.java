package dev.firesteel.python.wire;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/// A message that has arrived. On the wire, its payload follows two little-endian ints: its length and its kind.
public record Frame(Kind kind, ByteBuffer payload) {
    static final int HEADER_BYTES = 8;

    /// In the order of `Kind` in `wire.py`.
    public enum Kind {
        /// Rows; see [Batches].
        BATCH,
        /// The sender has no more rows.
        END,
        /// To a worker: what to do with the rows that follow. To the daemon, a request, which `END` answers.
        TASK,
        /// The pickle of a function: to a worker, one after `TASK` for each that the task calls.
        FUNCTION,
        /// From a worker: what the task added to accumulators and profiles.
        EFFECTS,
        /// From a worker: why the task failed.
        ERROR,
        /// From a worker: as JSON, the nanoseconds that the task spent converting rows, and then in each function.
        TIMES
    }

    public byte[] bytes() {
        byte[] bytes = new byte[payload.remaining()];
        payload.get(payload.position(), bytes);
        return bytes;
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
