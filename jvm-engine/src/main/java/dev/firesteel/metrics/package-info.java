/// What tasks and operators count while they run.
@NullMarked
package dev.firesteel.metrics;

import org.jspecify.annotations.NullMarked;
