package dev.firesteel.analyzer;

import dev.firesteel.catalog.TableFunctionPlan;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Evaluator;
import dev.firesteel.expression.Explode;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.PythonFunction;
import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.FunctionRegistry;
import dev.firesteel.function.cast.Coercion;
import dev.firesteel.function.nested.Structs;
import dev.firesteel.plan.Generate;
import dev.firesteel.plan.InlineRows;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.OuterReference;
import dev.firesteel.plan.PythonMap;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Table;
import dev.firesteel.plan.syntax.Relation;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Resolves the functions that give rows: `range`, generators and the user's table functions.
final class TableFunctions {
    private TableFunctions() {}

    static Analyzed alone(Analyzer analyzer, Relation.TableFunction function) {
        Analyzed nothing = Analyzed.of(InlineRows.ONE_ROW);
        Analyzed result = apply(analyzer, nothing, function, false);
        if (result != null) return result;
        if (!function.name().equalsIgnoreCase("range"))
            throw NameErrors.UNKNOWN_TABLE_FUNCTION.with("name", NameErrors.quote(function.name()));
        return Analyzed.of(Scan.of(range(analyzer.terms(nothing), function.arguments())));
    }

    /// A function that is called for each row of `left`. Null if `right` is something else.
    static @Nullable Analyzed lateral(Analyzer analyzer, Analyzed left, Relation right, boolean outer) {
        Relation written = right instanceof Analyzed frame && frame.pending != null ? frame.pending.query() : right;
        if (written instanceof Relation.TableFunction function) {
            Analyzer inner = analyzer.inside(new Analyzer.Outer(Scope.of(analyzer.settings, left), new HashMap<>()));
            return apply(inner, left, function, outer);
        }
        if (!(written instanceof Relation.Aliased aliased)) return null;
        Analyzed applied = lateral(analyzer, left, aliased.child(), outer);
        if (applied == null) return null;
        List<Attribute> results = applied.output().subList(left.columns.size(), applied.columns.size());
        List<String> names = aliased.columns();
        if (!names.isEmpty() && names.size() != results.size())
            throw NameErrors.WRONG_TABLE_ALIAS_COUNT.with(
                    "funcName", aliased.name(), "outColsNum", results.size(), "aliasesNum", names.size());
        Iterator<String> name = names.iterator();
        return extended(
                left,
                applied.wide,
                List.of(aliased.name()),
                LogicalPlan.map(results, column -> name.hasNext() ? column.withName(name.next()) : column));
    }

    static Analyzed lateralView(Analyzer analyzer, Relation.LateralView view) {
        Analyzed input = analyzer.relation(view.child());
        if (!(analyzer.terms(input).resolve(view.generator()) instanceof Explode written))
            throw AggregateErrors.NOT_A_GENERATOR.with(
                    "functionName", NameErrors.quote(view.generator().name()));
        Explode generator = view.outer() ? outer(written) : written;
        List<Attribute> columns = columnsOf(generator, view.columns());
        return extended(input, new Generate(generator, columns, input.wide), List.of(view.name()), columns);
    }

    /// @param names none for the generator's own
    static List<Attribute> columnsOf(Explode generator, List<String> names) {
        List<StructField> fields = generator.type().fields();
        if (!names.isEmpty() && names.size() != fields.size())
            throw NameErrors.WRONG_GENERATOR_ALIAS_COUNT.with(
                    "aliasesSize", fields.size(), "aliasesNames", String.join(", ", names));
        Iterator<String> name = names.iterator();
        return fields.stream()
                .map(field -> Attribute.fresh(field).withName(name.hasNext() ? name.next() : field.name()))
                .toList();
    }

    private static @Nullable Analyzed apply(
            Analyzer analyzer, Analyzed input, Relation.TableFunction function, boolean outer) {
        Optional<Term> own =
                analyzer.catalog.function(function.name()).map(definition -> definition.apply(function.arguments()));
        if (own.isPresent()
                && own.get() instanceof Term.PythonCall call
                && call.function().kind().isTable()) return python(analyzer, input, call, outer);
        if (FunctionRegistry.kindOf(function.name()) != FunctionKind.GENERATOR) return null;
        Term call = new Term.Call(function.name(), Calls.unnamed(function.arguments(), new ArrayList<>()));
        Explode written = (Explode) local(analyzer.terms(input).resolve(call), input);
        Explode generator = outer ? outer(written) : written;
        List<Attribute> columns = columnsOf(generator, List.of());
        return extended(input, new Generate(generator, columns, input.wide), List.of(), columns);
    }

    /// `col.outer()` among the arguments means a column of the input.
    private static Expression local(Expression argument, Analyzed input) {
        return argument.transformUp(node -> node instanceof OuterReference(Attribute column)
                        && input.wide.output().contains(column)
                ? column
                : node);
    }

    private static Analyzed python(Analyzer analyzer, Analyzed input, Term.PythonCall call, boolean outer) {
        List<String> keywords = new ArrayList<>();
        List<Term> written = Calls.unnamed(call.arguments(), keywords);
        List<Term.TableArgument> tables = written.stream()
                .filter(Term.TableArgument.class::isInstance)
                .map(Term.TableArgument.class::cast)
                .toList();
        if (tables.size() > 1 || (tables.size() == 1 && !input.columns.isEmpty()))
            throw NameErrors.TOO_MANY_TABLES.with("num", tables.size());
        Analyzed rows =
                tables.isEmpty() ? input : analyzer.relation(tables.getFirst().table());
        Terms terms = analyzer.terms(rows);
        List<Expression> arguments = new ArrayList<>();
        for (Term argument : written) {
            arguments.add(
                    argument instanceof Term.TableArgument
                            ? Structs.of(rows.schema(), List.copyOf(rows.output()))
                            : Placement.plain(local(terms.resolve(argument), input), "a table function"));
        }
        PythonFunction function = call.function();
        if (function.returnType().fieldTypes().isEmpty()) {
            int position = tables.isEmpty() ? -1 : written.indexOf(tables.getFirst());
            TableFunctionPlan decided = analyzer.catalog.plan(function, arguments, keywords, position);
            function = decided.function();
            if (position >= 0
                    && (decided.singlePartition() || !decided.partitionBy().isEmpty()))
                tables = List.of(new Term.TableArgument(
                        rows, decided.singlePartition(), decided.partitionBy(), decided.orderBy()));
            if (position >= 0 && !decided.select().isEmpty())
                arguments.set(position, terms.resolve(new Term.Call("struct", decided.select())));
        }
        PythonMap.Input given = new PythonMap.Input(arguments, keywords, false, List.of(), List.of(), rows.wide);
        for (Term.TableArgument table : tables) {
            if (table.singlePartition() || !table.partitionBy().isEmpty())
                given = given.groupedBy(
                        terms.resolveAll(table.partitionBy()),
                        table.orderBy().stream().map(terms::sortKey).toList());
        }
        List<Attribute> results = PythonMap.of(function, List.of(given)).results();
        PythonMap plan = new PythonMap(function, List.of(given), input.wide.output(), outer, results);
        return extended(
                input,
                plan,
                List.of(),
                LogicalPlan.map(results, column -> column.withNullable(outer || column.nullable())));
    }

    private static Analyzed extended(Analyzed input, LogicalPlan plan, List<String> qualifier, List<Attribute> added) {
        return new Analyzed(
                plan, LogicalPlan.concat(input.columns, Binding.of(qualifier, added)), input.hidden, Lineage.of(input));
    }

    private static Explode outer(Explode generator) {
        List<StructField> fields = LogicalPlan.map(
                generator.type().fields(),
                field -> new StructField(field.name(), field.type(), true, field.metadata()));
        return new Explode(
                generator.collection(), generator.withPosition(), generator.inline(), true, new StructType(fields));
    }

    private static Table range(Terms terms, List<Term> arguments) {
        if (arguments.isEmpty() || arguments.size() > 4)
            throw QueryErrors.RANGE_ARGUMENTS.with("actualNum", arguments.size());
        List<Long> numbers = new ArrayList<>(arguments.size() == 1 ? List.of(0L) : List.of());
        for (Term argument : arguments) {
            Expression value = Coercion.implicitCast(
                    terms.resolve(argument), Atomic.LONG, terms.scope().settings());
            if (value != null && !Evaluator.isConstant(value))
                throw QueryErrors.RANGE_NOT_CONSTANT.with("inputSql", terms.text(argument));
            if (value == null || !(Evaluator.fold(value).value() instanceof Long number))
                throw QueryErrors.RANGE_ARGUMENT.with("inputSql", terms.text(argument));
            numbers.add(number);
        }
        long step = numbers.size() > 2 ? numbers.get(2) : 1;
        if (step == 0) throw QueryErrors.RANGE_STEP.with();
        return terms.analyzer()
                .ranges
                .range(
                        numbers.get(0),
                        numbers.get(1),
                        step,
                        numbers.size() > 3 ? Math.clamp(numbers.get(3), 0, Integer.MAX_VALUE) : null);
    }
}
