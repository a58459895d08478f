package dev.firesteel.api;

import dev.firesteel.plan.syntax.Term;
import java.util.List;

/// Makes a kind of expression that Python's Column tree has no node for, such as the call of a user's function.
public interface ExpressionFactory {
    Term apply(List<Term> arguments);
}
