package dev.firesteel.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Marks a static method from [Invocation] to `Expression` as the way in which calls of a name are resolved.
///
/// It may return any expression: an aggregate such as `avg` can be arithmetic on other aggregates. It takes precedence
/// over [Scalar] methods of the same name, which it can reach by [Invocation#overload].
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Binder {
    String[] name();

    FunctionKind kind() default FunctionKind.SCALAR;
}
