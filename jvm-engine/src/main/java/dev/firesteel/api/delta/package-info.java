/// Operations on Delta tables. Each reads a snapshot, writes new files with an ordinary query, and commits.
@NullMarked
package dev.firesteel.api.delta;

import org.jspecify.annotations.NullMarked;
