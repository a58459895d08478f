/// The parts of a URL, and the encoding of its forms.
@NullMarked
package dev.firesteel.function.url;

import org.jspecify.annotations.NullMarked;
