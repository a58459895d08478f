/// Where cached rows are kept: on the heap, compressed, in native memory or on disk, as their storage level says.
@NullMarked
package dev.firesteel.storage;

import org.jspecify.annotations.NullMarked;
