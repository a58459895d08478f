package dev.firesteel.plan;

import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.expression.SortKey;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/// The rows that a Python function gives for its input: `mapInPandas`, `applyInPandas`, a cogroup or a table function.
/// It may look at any row and at their order, so no rule moves anything through it.
///
/// @param inputs one, or two for a cogroup
/// @param kept columns of the input, which are repeated beside the rows that a table function gives for each row
/// @param outer whether an input row for which a table function gives nothing is kept, beside nulls
public record PythonMap(
        PythonFunction function, List<Input> inputs, List<Attribute> kept, boolean outer, List<Attribute> results)
        implements LogicalPlan {
    /// What the function is given of one child.
    ///
    /// @param names for each argument, its column's name; for a table function, the keywords of the last arguments
    /// @param grouped whether rows with equal `keys` come together; with no keys, all rows are one group
    /// @param order of the rows within a group
    public record Input(
            List<Expression> arguments,
            List<String> names,
            boolean grouped,
            List<Expression> keys,
            List<SortKey> order,
            LogicalPlan child) {
        /// All the columns of `child`, as they come.
        public static Input of(LogicalPlan child) {
            List<String> names = child.output().stream().map(Attribute::name).toList();
            return new Input(List.copyOf(child.output()), names, false, List.of(), List.of(), child);
        }

        public Input groupedBy(List<Expression> groupKeys, List<SortKey> groupOrder) {
            return new Input(arguments, names, true, groupKeys, groupOrder, child);
        }
    }

    /// A node whose output is the function's rows alone.
    public static PythonMap of(PythonFunction function, List<Input> inputs) {
        List<StructField> fields = ((StructType) function.returnType()).fields();
        return new PythonMap(
                function,
                inputs,
                List.of(),
                false,
                fields.stream().map(Attribute::fresh).toList());
    }

    @Override
    public List<Attribute> output() {
        return LogicalPlan.concat(kept, Join.padded(results, outer));
    }

    @Override
    public List<LogicalPlan> children() {
        return inputs.stream().map(Input::child).toList();
    }

    @Override
    public PythonMap withChildren(List<LogicalPlan> children) {
        Iterator<LogicalPlan> child = children.iterator();
        List<Input> changed = LogicalPlan.map(
                inputs, in -> new Input(in.arguments, in.names, in.grouped, in.keys, in.order, child.next()));
        return new PythonMap(function, changed, kept, outer, results);
    }

    @Override
    public PythonMap rewrite(UnaryOperator<Expression> use, UnaryOperator<Attribute> define) {
        List<Input> changed = LogicalPlan.map(
                inputs,
                in -> new Input(
                        LogicalPlan.map(in.arguments, use),
                        in.names,
                        in.grouped,
                        LogicalPlan.map(in.keys, use),
                        SortKey.map(in.order, use),
                        in.child));
        List<Attribute> used = LogicalPlan.map(kept, column -> (Attribute) use.apply(column));
        return new PythonMap(function, changed, used, outer, LogicalPlan.map(results, define));
    }
}
