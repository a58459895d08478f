/// What runs inside a task.
///
/// A task reads a run of a [dev.firesteel.operator.Source]'s morsels and pushes the batches through a chain of
/// [dev.firesteel.operator.Operator]s. Sources, morsels and [dev.firesteel.operator.Step]s are records that hold no
/// live objects, so a task can be sent to another machine.
@NullMarked
package dev.firesteel.operator;

import org.jspecify.annotations.NullMarked;
