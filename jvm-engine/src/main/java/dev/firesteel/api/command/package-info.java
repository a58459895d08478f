/// The SQL statements that are not queries, and the names that they define.
@NullMarked
package dev.firesteel.api.command;

import org.jspecify.annotations.NullMarked;
