package dev.firesteel.analyzer;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.expression.Attribute;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.syntax.Term;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Expands `*`, `t.*`, `struct.*` and patterns of names.
final class Stars {
    private Stars() {}

    static List<Term> expand(Terms terms, List<? extends Term> items) {
        List<Term> expanded = new ArrayList<>(items.size());
        for (Term item : items) {
            switch (item) {
                case Term.Star star -> expanded.addAll(except(terms, members(terms, star), star.except()));
                case Term.MatchingColumns(String pattern) -> expanded.addAll(matching(terms, pattern));
                default -> expanded.add(item);
            }
        }
        return expanded;
    }

    private static List<Term> members(Terms terms, Term.Star star) {
        Scope scope = terms.scope();
        if (star.frame() instanceof Analyzed origin && origin != scope.input()) {
            return origin.output().stream()
                    .map(column -> taken(scope, origin, column))
                    .toList();
        }
        List<Term> found = new ArrayList<>();
        if (!star.qualifier().isEmpty()) {
            for (Binding binding : scope.input().hidden) {
                if (binding.isIn(star.qualifier(), scope.settings()))
                    found.add(new Term.Column(binding.fullName(), null));
            }
        }
        List<Binding> columns = scope.input().columns;
        for (int at = 0; at < columns.size(); at++) {
            if (columns.get(at).isIn(star.qualifier(), scope.settings())) found.add(new Term.Ordinal(at + 1));
        }
        return found.isEmpty() && !star.qualifier().isEmpty() ? inside(terms, star.qualifier()) : found;
    }

    private static Term taken(Scope scope, Analyzed origin, Attribute column) {
        List<Binding> meanings = scope.find(origin, column);
        int position = meanings.size() == 1 ? scope.input().columns.indexOf(meanings.getFirst()) : -1;
        return position >= 0 ? new Term.Ordinal(position + 1) : new Term.Column(List.of(column.name()), origin);
    }

    /// The fields of a struct, or the columns of a table of the outer query.
    private static List<Term> inside(Terms terms, List<String> target) {
        Term.Column struct = new Term.Column(target, null);
        Analyzer.Outer outer = terms.analyzer().outer;
        if (!terms.meanings(struct).isEmpty() || (outer != null && outer.scope().find(target) != null))
            return fields(terms, struct);
        List<Term> found = new ArrayList<>();
        for (Binding binding :
                outer == null ? List.<Binding>of() : outer.scope().input().columns) {
            if (binding.isIn(target, terms.scope().settings())) found.add(new Term.Column(binding.fullName(), null));
        }
        if (!found.isEmpty()) return found;
        throw NameErrors.UNKNOWN_STAR_TARGET.with(
                "targetString",
                NameErrors.quote(target),
                "columns",
                NameErrors.quoteEach(terms.scope().input().schema().names()));
    }

    private static List<Term> fields(Terms terms, Term value) {
        DataType type = terms.resolve(value).type();
        if (!(type instanceof StructType struct))
            throw NameErrors.STAR_OF_NON_STRUCT.with("attributes", terms.text(value), "dataType", type.sql());
        return struct.names().stream()
                .<Term>map(name -> new Term.Alias(new Term.Extract(value, new Term.Literal(name, Atomic.STRING)), name))
                .toList();
    }

    private static List<Term> except(Terms terms, List<Term> members, List<List<String>> unwanted) {
        if (unwanted.isEmpty()) return members;
        Settings settings = terms.scope().settings();
        List<Term> kept = new ArrayList<>(members);
        List<List<String>> paths = new ArrayList<>();
        for (List<String> name : unwanted) {
            boolean isMember =
                    members.stream().anyMatch(member -> settings.sameName(terms.name(member), name.getFirst()));
            Scope.Match match = isMember ? null : terms.scope().find(name);
            if (!isMember && match == null) throw terms.scope().unknown(name);
            List<String> path = name.subList(match == null ? 0 : match.part(), name.size());
            List<String> folded = LogicalPlan.map(path, terms.analyzer()::fold);
            if (paths.stream()
                    .anyMatch(other -> Collections.indexOfSubList(other, folded) == 0
                            || Collections.indexOfSubList(folded, other) == 0)) {
                throw NameErrors.OVERLAPPING_EXCEPT.with("columns", NameErrors.quote(name));
            }
            paths.add(folded);
            Predicate<Term> named = member -> settings.sameName(terms.name(member), path.getFirst())
                    && (match == null
                            || terms.resolve(member)
                                    .references()
                                    .contains(match.binding().column()));
            if (kept.stream().noneMatch(named)) throw terms.scope().unknown(name);
            if (path.size() == 1) kept.removeIf(named);
            else
                kept.replaceAll(
                        member -> named.test(member) ? without(terms, member, path.subList(1, path.size())) : member);
        }
        return kept;
    }

    private static Term without(Terms terms, Term struct, List<String> path) {
        return new Term.Alias(
                new Term.Call("struct", except(terms, fields(terms, struct), List.of(path))), terms.name(struct));
    }

    private static List<Term> matching(Terms terms, String written) {
        String text = written.length() > 1 && written.startsWith("`") && written.endsWith("`")
                ? written.substring(1, written.length() - 1)
                : written;
        Pattern pattern;
        try {
            pattern = Pattern.compile(
                    text, terms.scope().settings().get(Keys.CASE_SENSITIVE) ? 0 : Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException invalid) {
            throw NameErrors.INVALID_PATTERN.with("value", text, "reason", invalid.getDescription());
        }
        return members(terms, Term.Star.ALL).stream()
                .filter(column -> pattern.matcher(terms.name(column)).matches())
                .toList();
    }
}
