/// Everything that crosses to Python in bulk: results and local data for the driver, and rows for the workers that
/// run users' functions.
///
/// `wire` is the format, `worker` starts and keeps the processes, and `operator` puts them into pipelines.
@NullMarked
package dev.firesteel.python;

import org.jspecify.annotations.NullMarked;
