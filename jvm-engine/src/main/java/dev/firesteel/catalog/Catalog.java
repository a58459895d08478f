package dev.firesteel.catalog;

import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.plan.Table;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// What names mean in one session. Names are compared without regard to case.
public interface Catalog {
    /// The table or view of this name, which may leave out the current catalog and database.
    ///
    /// @throws QueryException TABLE_OR_VIEW_NOT_FOUND if there is none
    Found relation(List<String> name);

    /// The user's function of this name, if there is one: it turns a call's arguments into the term that it stands for.
    Optional<Function<List<Term>, Term>> function(String name);

    String currentCatalog();

    String currentDatabase();

    /// A table or view. `name` is its full name, any tail of which may qualify its columns.
    sealed interface Found {
        List<String> name();
    }

    /// Rows to scan.
    record Stored(List<String> name, Table table) implements Found {}

    /// A view. Every use may get the same plan, with the same attributes.
    record View(List<String> name, Relation.Resolved query) implements Found {}

    /// Asks a table function that has no declared columns what it will give.
    ///
    /// @param table the position of the argument that is a table, or -1
    TableFunctionPlan plan(PythonFunction function, List<Expression> arguments, List<String> keywords, int table);
}
