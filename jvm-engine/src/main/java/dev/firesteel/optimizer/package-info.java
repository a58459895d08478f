/// Rewrites of resolved plans, and the estimates that guide them.
@NullMarked
package dev.firesteel.optimizer;

import org.jspecify.annotations.NullMarked;
