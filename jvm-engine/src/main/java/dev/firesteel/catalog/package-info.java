/// Catalogs, databases, tables and views by name.
///
/// A [dev.firesteel.catalog.Warehouse] keeps them in its folder, as a series of immutable
/// [dev.firesteel.catalog.Snapshot]s that several processes may read and extend at once. The analyzer sees only
/// [dev.firesteel.catalog.Catalog], which `api.command` implements, since views need the parser and tables a reader.
@NullMarked
package dev.firesteel.catalog;

import org.jspecify.annotations.NullMarked;
