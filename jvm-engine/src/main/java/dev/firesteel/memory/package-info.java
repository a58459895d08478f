/// Accounting for all memory that grows with data. Nothing here allocates: an operator asks first, and spills if it
/// is refused. A request never waits, so tasks cannot deadlock over memory.
@NullMarked
package dev.firesteel.memory;

import org.jspecify.annotations.NullMarked;
