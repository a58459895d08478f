/// Conversions between types: which are allowed, which are made without being asked for, and how each is computed.
@NullMarked
package dev.firesteel.function.cast;

import org.jspecify.annotations.NullMarked;
