/// The wider library of string functions: padding, searching, editing, masking and likeness.
@NullMarked
package dev.firesteel.function.text;

import org.jspecify.annotations.NullMarked;
