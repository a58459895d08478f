/// Turns a method for one value into a loop over batches.
///
/// The build runs [dev.firesteel.function.loop.LoopCompiler], which writes one small class for each method and an
/// index of all functions. A loop reads only flat vectors, with constants spread out once, so each method has exactly
/// one loop, which all queries share and the JIT compiles once.
@NullMarked
package dev.firesteel.function.loop;

import org.jspecify.annotations.NullMarked;
