/// Text as bytes and back: character sets, Base64, percent-encoding, and checks of UTF-8.
@NullMarked
package dev.firesteel.function.encoding;

import org.jspecify.annotations.NullMarked;
