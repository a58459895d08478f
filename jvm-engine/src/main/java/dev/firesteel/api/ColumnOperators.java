package dev.firesteel.api;

import dev.firesteel.plan.syntax.Term;
import dev.firesteel.sql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The operators of a [Column], under the names that they have in Spark's Java API.
///
/// An operand that is not a column is a constant.
public sealed interface ColumnOperators permits Column {
    Term term();

    private Column operator(String name, @Nullable Object... operands) {
        List<Term> terms = new ArrayList<>(List.of(term()));
        for (Object operand : operands) terms.add(Column.lit(operand).term());
        return new Column(new Term.Call(name, terms));
    }

    default Column plus(@Nullable Object other) {
        return operator("+", other);
    }

    default Column minus(@Nullable Object other) {
        return operator("-", other);
    }

    default Column multiply(@Nullable Object other) {
        return operator("*", other);
    }

    default Column divide(@Nullable Object other) {
        return operator("/", other);
    }

    default Column mod(@Nullable Object other) {
        return operator("%", other);
    }

    default Column bitwiseAND(@Nullable Object other) {
        return operator("&", other);
    }

    default Column bitwiseOR(@Nullable Object other) {
        return operator("|", other);
    }

    default Column bitwiseXOR(@Nullable Object other) {
        return operator("^", other);
    }

    default Column equalTo(@Nullable Object other) {
        return operator("=", other);
    }

    default Column notEqual(@Nullable Object other) {
        return Column.call("not", equalTo(other));
    }

    default Column eqNullSafe(@Nullable Object other) {
        return operator("<=>", other);
    }

    default Column lt(@Nullable Object other) {
        return operator("<", other);
    }

    default Column leq(@Nullable Object other) {
        return operator("<=", other);
    }

    default Column gt(@Nullable Object other) {
        return operator(">", other);
    }

    default Column geq(@Nullable Object other) {
        return operator(">=", other);
    }

    default Column between(@Nullable Object lower, @Nullable Object upper) {
        return geq(lower).and(leq(upper));
    }

    default Column and(Column other) {
        return operator("and", other);
    }

    default Column or(Column other) {
        return operator("or", other);
    }

    default Column isNull() {
        return operator("isnull");
    }

    default Column isNotNull() {
        return operator("isnotnull");
    }

    default Column isNaN() {
        return operator("isnan");
    }

    default Column isin(@Nullable Object... candidates) {
        return isInCollection(Arrays.asList(candidates));
    }

    default Column isInCollection(Collection<? extends @Nullable Object> candidates) {
        List<Term> terms = new ArrayList<>(candidates.size());
        for (Object candidate : candidates) terms.add(Column.lit(candidate).term());
        return new Column(new Term.In(term(), terms));
    }

    default Column contains(Object part) {
        return operator("contains", part);
    }

    default Column startsWith(Object prefix) {
        return operator("startswith", prefix);
    }

    default Column endsWith(Object suffix) {
        return operator("endswith", suffix);
    }

    default Column like(String pattern) {
        return operator("like", pattern);
    }

    default Column ilike(String pattern) {
        return operator("ilike", pattern);
    }

    default Column rlike(String pattern) {
        return operator("rlike", pattern);
    }

    default Column substr(Object start, Object length) {
        return operator("substr", start, length);
    }

    default Column getItem(Object key) {
        return new Column(new Term.Extract(term(), Column.lit(key).term()));
    }

    default Column getField(String name) {
        return getItem(name);
    }

    default Column withField(String name, Column value) {
        return new Column(new Term.UpdateField(term(), ColumnNames.parts(name), value.term()));
    }

    default Column alias(String name) {
        return ((Column) this).as(name);
    }

    default Column cast(String type) {
        return ((Column) this).cast(Sql.dataType(type));
    }

    default Column try_cast(String type) {
        return ((Column) this).tryCast(Sql.dataType(type));
    }

    default Column asc() {
        return order(true, true);
    }

    default Column asc_nulls_last() {
        return order(true, false);
    }

    default Column desc() {
        return order(false, false);
    }

    default Column desc_nulls_first() {
        return order(false, true);
    }

    private Column order(boolean ascending, boolean nullsFirst) {
        return new Column(new Term.Order(Term.Order.of(term()).child(), ascending, nullsFirst));
    }

    default Column over(WindowSpec window) {
        return new Column(new Term.Over(term(), window.syntax()));
    }

    default Column over() {
        return over(WindowSpec.ALL_ROWS);
    }

    /// One more branch after [functions#when].
    default Column when(Column condition, @Nullable Object value) {
        List<Term.When> branches = new ArrayList<>(openBranches());
        branches.add(new Term.When(condition.term(), Column.lit(value).term()));
        return new Column(new Term.Case(branches, null));
    }

    default Column otherwise(@Nullable Object value) {
        return new Column(new Term.Case(openBranches(), Column.lit(value).term()));
    }

    private List<Term.When> openBranches() {
        if (term() instanceof Term.Case open && open.otherwise() == null) return open.branches();
        throw ApiErrors.ARGUMENT.with(
                "parameter", "What comes before when or otherwise", "expected", "a when", "value", "another column");
    }
}
