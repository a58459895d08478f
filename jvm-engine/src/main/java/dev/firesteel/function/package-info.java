/// The function library, and the registry through which SQL and DataFrames both reach it.
///
/// A function is a static method for one value, marked [dev.firesteel.function.Scalar]; the build generates its batch
/// loop. Where types need rules of their own, or one function is another in disguise, a method marked
/// [dev.firesteel.function.Binder] turns the arguments into an expression.
@NullMarked
package dev.firesteel.function;

import org.jspecify.annotations.NullMarked;
