/// Rows that wait for a later reader: on the heap while there is room, and then compressed in native memory or in
/// files.
@NullMarked
package dev.firesteel.shuffle;

import org.jspecify.annotations.NullMarked;
