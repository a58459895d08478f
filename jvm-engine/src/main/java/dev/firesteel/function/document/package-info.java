/// JSON, CSV and variants, for the functions that take them from a column and for the readers of files.
///
/// Text is read in two steps. A tape notes where each value of a batch of records lies. Then one column at a time is
/// taken from the tape as spans of the text, and the engine's own casts give it its type.
@NullMarked
package dev.firesteel.function.document;

import org.jspecify.annotations.NullMarked;
