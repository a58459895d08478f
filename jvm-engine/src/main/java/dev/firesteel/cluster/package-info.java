/// Runs stages on executors in other JVMs.
///
/// Ray places the executors and says when they die, through the [Sidecar]. Everything else goes over [Peer]
/// connections. The driver plans exactly as it does alone: an exchange is still a list of blocks, which now lie in the
/// executors' files. An executor asks for what a task names (its stage, an exchange's index, a join's table) once.
///
/// A failure is mended at the lowest level that can: the task is tried again; lost blocks are computed again, and
/// count only if they come out the same; else the whole query starts over.
@NullMarked
package dev.firesteel.cluster;

import org.jspecify.annotations.NullMarked;
