/// Aggregate functions, and the binders of window functions.
///
/// There are few accumulators. Most functions are formulas over them: `avg` is a sum over a count, and `median` a
/// function of the collected values.
@NullMarked
package dev.firesteel.function.aggregate;

import org.jspecify.annotations.NullMarked;
