/// Steps that hold no rows back.
@NullMarked
package dev.firesteel.operator.row;

import org.jspecify.annotations.NullMarked;
