/// Files of text (CSV, JSON and plain lines), and whole files as bytes. `function.document` knows the syntaxes.
@NullMarked
package dev.firesteel.source.text;

import org.jspecify.annotations.NullMarked;
