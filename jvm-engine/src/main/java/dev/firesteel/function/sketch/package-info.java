/// Summaries that users store and merge: sketches from Apache DataSketches, bitmaps and histograms.
@NullMarked
package dev.firesteel.function.sketch;

import org.jspecify.annotations.NullMarked;
