/// Spark's data types, and the physical [dev.firesteel.type.Layout] in which the engine holds each.
@NullMarked
package dev.firesteel.type;

import org.jspecify.annotations.NullMarked;
