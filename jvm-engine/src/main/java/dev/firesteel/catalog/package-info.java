/// Databases, tables and views by name.
@NullMarked
package dev.firesteel.catalog;

import org.jspecify.annotations.NullMarked;
