/// Runs stages on threads.
@NullMarked
package dev.firesteel.scheduler;

import org.jspecify.annotations.NullMarked;
