package dev.firesteel.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Marks a static method as one overload of a function. It is never called for a row with a null argument.
///
/// | Parameter | Receives |
/// | --- | --- |
/// | `boolean`, `byte`, `short`, `int`, `long`, `float`, `double` | the next argument's word |
/// | `Text`, or another subclass of `Argument` such as a `Prepared` pattern | a view of the next argument |
/// | `String`, `byte[]`, `BigDecimal`, `Int128` | a copy of the next argument |
/// | `Result` | where a `void` method writes its bytes or elements, and where any method may say that the result is
/// null |
/// | any other class | state made once for each thread, by its constructor that takes a `CallSite` |
///
/// The method returns a primitive, or a `String`, `byte[]`, `Text`, `BigDecimal` or `Int128`, which may be null.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    /// The SQL names. One that starts with `$` is hidden from users, and binders reach it by [Invocation#method].
    String[] name();

    /// Such as `"date, int -> date"`; one overload for each. By default the Java types stand for their SQL namesakes.
    /// A hidden method needs none.
    String[] signature() default {};

    Mode mode() default Mode.ANY;

    /// Whether the method may throw a `QueryException`.
    boolean canFail() default false;

    /// Whether, with ANSI mode off, a row that fails gives null.
    boolean lenient() default false;

    /// Whether the result is declared nullable even for arguments that are not.
    boolean nullable() default false;

    boolean deterministic() default true;

    /// For a method that takes decimals as `long`: the hidden name of its twin for `Int128` or `BigDecimal`. The twin
    /// gets any batch that has a value too wide for a word, or on which this method throws `ArithmeticException`.
    String wide() default "";

    /// Under which `spark.sql.ansi.enabled` an overload is used.
    enum Mode {
        ANY,
        ANSI,
        LEGACY
    }
}
