/// The back end of the UDF compiler: it gives types to the steps of a Python function, and turns them into an
/// expression.
///
/// Wherever Python would raise, or might give something else than the engine can, the expression gives null. Null
/// spreads by itself, and the rows on which it comes out without standing for `None` go to the real function.
@NullMarked
package dev.firesteel.function.python;

import org.jspecify.annotations.NullMarked;
