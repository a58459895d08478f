/// The steps that hand rows to Python workers: [dev.firesteel.python.operator.CallFunctions] for functions that give
/// one value for each row, and the `Map` steps for those that give any rows.
@NullMarked
package dev.firesteel.python.operator;

import org.jspecify.annotations.NullMarked;
