/// Functions of regular expressions, in the dialect of `java.util.regex`.
///
/// Most patterns that people write are runs of character classes with a few groups and choices, and most text is ASCII.
/// For those, [dev.firesteel.function.regex.AsciiPattern] matches on the bytes where they lie. All else is left to the
/// JDK, which also checks every pattern and decides what each character class contains.
@NullMarked
package dev.firesteel.function.regex;

import org.jspecify.annotations.NullMarked;
