/// Typed settings. [dev.firesteel.config.Keys] declares each one once; a query reads them from an immutable
/// [dev.firesteel.config.Settings] snapshot, so it cannot see them change.
@NullMarked
package dev.firesteel.config;

import org.jspecify.annotations.NullMarked;
