/// Random values. With the same seed and the same partitions, they are the ones that Spark draws.
@NullMarked
package dev.firesteel.function.random;

import org.jspecify.annotations.NullMarked;
