/// XPath over XML held in strings.
@NullMarked
package dev.firesteel.function.xml;

import org.jspecify.annotations.NullMarked;
