/// Functions of arrays and maps. Most only rearrange elements, so they work on positions and never look at a value.
@NullMarked
package dev.firesteel.function.collection;

import org.jspecify.annotations.NullMarked;
