/// Functions that tell about the query and its surroundings, or that end it.
@NullMarked
package dev.firesteel.function.context;

import org.jspecify.annotations.NullMarked;
