/// All access to users' files.
///
/// A path is a string that [dev.firesteel.fs.FileSystems#qualify] has made absolute, with `/` between its names, so it
/// can be part of a plan. Another kind of storage is one more [dev.firesteel.fs.FileSystem].
@NullMarked
package dev.firesteel.fs;

import org.jspecify.annotations.NullMarked;
