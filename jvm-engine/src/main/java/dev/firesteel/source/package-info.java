/// Tables made of files.
///
/// [dev.firesteel.source.FileTable] lists the files and knows the partition folders. A
/// [dev.firesteel.source.FileFormat] cuts each file into splits and offers a split's rows as lazy columns to a
/// [dev.firesteel.source.Sieve], which applies the filters and asks for the other columns only where rows pass.
/// The package `write` stages new files and puts them in place in one step.
@NullMarked
package dev.firesteel.source;

import org.jspecify.annotations.NullMarked;
