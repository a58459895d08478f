package dev.firesteel.expression;

import dev.firesteel.vector.Batch;
import dev.firesteel.vector.ConstantVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Values;
import dev.firesteel.vector.Vector;
import java.util.Collection;
import java.util.List;

/// Computes an expression for batches of rows. It keeps scratch state, so it belongs to one thread.
@FunctionalInterface
public interface Evaluator {
    Vector evaluate(Batch batch);

    /// @param inputs the columns of the batches to come
    /// @param partition see [Kernel#open]
    static Evaluator of(Expression expression, List<Attribute> inputs, int partition) {
        return switch (expression) {
            case Attribute column -> {
                int position = positionOf(column, inputs);
                yield batch -> batch.column(position);
            }
            case Literal literal -> {
                FlatVector value =
                        ConstantVector.of(literal.type(), literal.value(), 1).value();
                yield batch -> new ConstantVector(value, batch.size());
            }
            case Call call -> new CallEvaluator(call, inputs, partition);
            case And and -> new LogicEvaluator(and.children(), false, inputs, partition);
            case Or or -> new LogicEvaluator(or.children(), true, inputs, partition);
            case Case choice
            when choice.deterministic() && choice.references().size() == 1 -> {
                List<Attribute> column = List.copyOf(choice.references());
                yield PerEntry.around(choosing(choice, column, partition), positionOf(column.getFirst(), inputs));
            }
            case Case choice -> choosing(choice, inputs, partition);
            case Coalesce coalesce -> new CoalesceEvaluator(coalesce, inputs, partition);
            default -> throw new IllegalArgumentException("an operator should have computed " + expression);
        };
    }

    /// Whether an evaluator can compute this node, given its children.
    static boolean computes(Expression node) {
        return node instanceof Call
                || node instanceof Attribute
                || node instanceof Literal
                || node instanceof And
                || node instanceof Or
                || node instanceof Case
                || node instanceof Coalesce;
    }

    /// Whether the expression has one value for all rows, which [#fold] can compute.
    static boolean isConstant(Expression expression) {
        return !expression.contains(node -> node instanceof Attribute || !computes(node)) && expression.deterministic();
    }

    /// The value of a constant expression, computed by the very code that would compute it for rows.
    static Literal fold(Expression constant) {
        if (constant instanceof Literal literal) return literal;
        Vector result = of(constant, List.of(), 0).evaluate(Batch.ofRows(1));
        return new Literal(Values.get(result, constant.type(), 0), constant.type());
    }

    static int positionOf(Attribute column, List<Attribute> inputs) {
        int position = inputs.indexOf(column);
        if (position < 0) throw new IllegalArgumentException(column + " is not among " + inputs);
        return position;
    }

    static int[] positionsOf(Collection<Attribute> columns, List<Attribute> inputs) {
        int[] positions = new int[columns.size()];
        int next = 0;
        for (Attribute column : columns) positions[next++] = positionOf(column, inputs);
        return positions;
    }

    private static Evaluator choosing(Case choice, List<Attribute> inputs, int partition) {
        return Blend.suits(choice)
                ? new Blend(choice, inputs, partition)
                : new CaseEvaluator(choice, inputs, partition);
    }
}
