package dev.firesteel.catalog;

import dev.firesteel.expression.PythonFunction;
import dev.firesteel.plan.syntax.Term;
import java.util.List;

/// What a Python table function's `analyze` has decided for some arguments.
///
/// @param function with the columns that it will give
/// @param select the columns that it wants of its input table; none for all
public record TableFunctionPlan(
        PythonFunction function,
        boolean singlePartition,
        List<Term> partitionBy,
        List<Term.Order> orderBy,
        List<Term> select) {}
