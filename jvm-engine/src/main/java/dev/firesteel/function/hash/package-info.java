/// The hash functions whose values users can see, which equal Spark's bit for bit.
@NullMarked
package dev.firesteel.function.hash;

import org.jspecify.annotations.NullMarked;
