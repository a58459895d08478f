/// The Python processes that run users' functions. Their code is `firesteel.worker`.
///
/// An executor starts one daemon, which does nothing but import and fork, so a new worker costs milliseconds. The
/// [dev.firesteel.python.worker.WorkerPool] keeps workers between tasks, and an operator has a
/// [dev.firesteel.python.worker.Conversation] with each that it borrows. A worker whose task did not end cleanly is
/// killed, never repaired. The daemon kills all of them when its socket closes, so none outlives the engine.
@NullMarked
package dev.firesteel.python.worker;

import org.jspecify.annotations.NullMarked;
