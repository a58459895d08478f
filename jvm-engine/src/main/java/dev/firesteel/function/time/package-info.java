/// Dates, timestamps and intervals.
///
/// A *local* time is microseconds since 1970 on a wall clock, which is how TIMESTAMP_NTZ is held. A method serves both
/// kinds of timestamp by going through [dev.firesteel.function.time.Zone], which is UTC for a call without TIMESTAMP.
@NullMarked
package dev.firesteel.function.time;

import org.jspecify.annotations.NullMarked;
