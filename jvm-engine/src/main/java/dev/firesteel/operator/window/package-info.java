/// Window functions over sorted rows.
///
/// Rows are held until their partition ends, as blocks that may spill, and every function reads them by position. So a
/// partition of any size takes the same path.
@NullMarked
package dev.firesteel.operator.window;

import org.jspecify.annotations.NullMarked;
