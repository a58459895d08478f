/// Writing that is all or nothing.
///
/// Tasks write into a hidden [dev.firesteel.source.write.Staging] folder. A new or wholly replaced folder then takes
/// the old one's place in one step. Any other write moves its files in behind
/// [dev.firesteel.source.CommitMarkers]. What a killed writer leaves is invisible, and the next writer clears it away.
@NullMarked
package dev.firesteel.source.write;

import org.jspecify.annotations.NullMarked;
