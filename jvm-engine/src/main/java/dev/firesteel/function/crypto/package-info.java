/// Digests, checksums and AES, all from the JDK.
@NullMarked
package dev.firesteel.function.crypto;

import org.jspecify.annotations.NullMarked;
