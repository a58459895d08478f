package dev.firesteel.sql;

import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.grammar.SqlParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/// Turns a flat chain of operands and operators into a tree.
final class Operators {
    private Operators() {}

    /// Operators of one precedence group from the left.
    static Term chain(List<SqlParser.OperatorContext> operators, List<Term> operands) {
        Deque<SqlParser.OperatorContext> waiting = new ArrayDeque<>();
        Deque<Term> terms = new ArrayDeque<>(List.of(operands.getFirst()));
        for (int index = 0; index < operators.size(); index++) {
            SqlParser.OperatorContext next = operators.get(index);
            while (!waiting.isEmpty() && precedence(waiting.getFirst()) >= precedence(next))
                reduce(waiting.pop(), terms);
            waiting.push(next);
            terms.push(operands.get(index + 1));
        }
        while (!waiting.isEmpty()) reduce(waiting.pop(), terms);
        return terms.pop();
    }

    /// A chain of AND or OR as a balanced tree, whose depth stays small however many operands there are.
    static Term balanced(String operator, List<Term> operands) {
        if (operands.size() == 1) return operands.getFirst();
        int middle = (operands.size() + 1) / 2;
        return Term.Call.of(
                operator,
                balanced(operator, operands.subList(0, middle)),
                balanced(operator, operands.subList(middle, operands.size())));
    }

    static Term not(Term operand) {
        return Term.Call.of("not", operand);
    }

    private static void reduce(SqlParser.OperatorContext operator, Deque<Term> terms) {
        Term right = terms.pop();
        Term left = terms.pop();
        terms.push(
                switch (operator.start.getType()) {
                    case SqlParser.NOT_EQUAL -> not(Term.Call.of("=", left, right));
                    case SqlParser.EQUAL -> Term.Call.of("=", left, right);
                    case SqlParser.LESS_EQUAL -> Term.Call.of("<=", left, right);
                    case SqlParser.GREATER_EQUAL -> Term.Call.of(">=", left, right);
                    case SqlParser.CONCAT -> Term.Call.of("concat", left, right);
                    case SqlParser.DIV -> Term.Call.of("div", left, right);
                    default -> Term.Call.of(operator.getText(), left, right);
                });
    }

    private static int precedence(SqlParser.OperatorContext operator) {
        return switch (operator.start.getType()) {
            case SqlParser.STAR, SqlParser.SLASH, SqlParser.MODULO, SqlParser.DIV -> 6;
            case SqlParser.PLUS, SqlParser.DASH, SqlParser.CONCAT -> 5;
            case SqlParser.SHIFT_LEFT -> 4;
            case SqlParser.GREATER -> operator.getChildCount() > 1 ? 4 : 0;
            case SqlParser.AMPERSAND -> 3;
            case SqlParser.CARET -> 2;
            case SqlParser.PIPE -> 1;
            default -> 0;
        };
    }
}
