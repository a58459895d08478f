package dev.firesteel.sql;

import dev.firesteel.sql.grammar.SqlParser;
import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;

/// The generated parser in SLL mode. It stops at the first mistake, and at nesting that could exhaust a stack.
final class StrictParser extends SqlParser {
    /// The most levels of parentheses, calls, subqueries and types.
    static final int MAX_NESTING = 1_000;

    private final Script script;
    private int nesting;

    StrictParser(Script script, List<? extends Token> tokens) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
        this.script = script;
        getInterpreter().setPredictionMode(PredictionMode.SLL);
        removeErrorListeners();
        setErrorHandler(new StopAtFirstError());
    }

    @Override
    public void enterRule(ParserRuleContext node, int state, int rule) {
        if (nests(rule) && ++nesting > MAX_NESTING) {
            throw script.error(SyntaxErrors.TOO_DEEP, getCurrentToken(), "limit", MAX_NESTING);
        }
        super.enterRule(node, state, rule);
    }

    @Override
    public void exitRule() {
        if (nests(_ctx.getRuleIndex())) nesting--;
        super.exitRule();
    }

    /// Every cycle in the grammar passes through one of these.
    private static boolean nests(int rule) {
        return switch (rule) {
            case RULE_operand, RULE_dataType, RULE_groupingSets, RULE_nestedQuery, RULE_tablePrimary, RULE_statement ->
                true;
            default -> false;
        };
    }

    private final class StopAtFirstError extends DefaultErrorStrategy {
        @Override
        public void sync(Parser parser) {}

        @Override
        public Token recoverInline(Parser parser) {
            throw new InputMismatchException(parser);
        }

        @Override
        public void reportError(Parser parser, RecognitionException failure) {
            Token found = failure.getOffendingToken();
            String hint = failure instanceof NoViableAltException dead && !found.equals(dead.getStartToken())
                    ? Expectations.after(getATN(), dead.getDeadEndConfigs(), found)
                    : Expectations.of(failure.getExpectedTokens(), found);
            throw script.syntaxError(found, hint);
        }
    }
}
