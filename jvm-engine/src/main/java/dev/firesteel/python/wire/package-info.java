/// How batches cross between the engine and Python, for the driver and the workers alike.
///
/// A [dev.firesteel.python.wire.Connection] carries frames. A frame of rows holds each column by itself, as a pickle
/// or as an Arrow IPC message, so that either side can choose what suits the column. Both are written from and read
/// into the vectors' own arrays, with no object per value. The Python half is `firesteel.sql._transfer`, and it is
/// there that values are checked against their type: what arrives here fits.
@NullMarked
package dev.firesteel.python.wire;

import org.jspecify.annotations.NullMarked;
