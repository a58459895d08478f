/// Parquet, decoded from pages straight into vectors and encoded straight from them.
///
/// Only the metadata classes and the codecs come from libraries. A dictionary-encoded chunk stays a dictionary, and
/// strings point into their decompressed page.
@NullMarked
package dev.firesteel.source.parquet;

import org.jspecify.annotations.NullMarked;
