package dev.firesteel.catalog;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.error.ErrorClass.Kind;
import dev.firesteel.error.QueryException;
import dev.firesteel.error.Spelling;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/// Names that the catalog lacks or cannot take, and trouble with its files.
public final class CatalogErrors {
    static final ErrorClass INVALID_NAME = new ErrorClass(
            "INVALID_SCHEMA_OR_RELATION_NAME",
            "42602",
            Kind.ANALYSIS,
            "`{name}` cannot name a database or a table. Use up to 200 ASCII letters, digits and underscores.");
    static final ErrorClass NEWER_FORMAT = new ErrorClass(
            "UNSUPPORTED_FEATURE.CATALOG_FORMAT",
            "0A000",
            Kind.UNSUPPORTED,
            "The catalog in {path} has format {format}, which a newer Firesteel wrote. Upgrade to read it.");
    static final ErrorClass DAMAGED = new ErrorClass(
            "CATALOG_DAMAGED",
            "XX001",
            Kind.EXECUTION,
            "{path} is damaged. Restore it, or remove it to go back to the version before.");
    private static final ErrorClass UNUSABLE = new ErrorClass(
            "CATALOG_UNAVAILABLE", "58030", Kind.EXECUTION, "The catalog in {path} cannot be used: {reason}.");
    private static final ErrorClass NO_CATALOG = new ErrorClass(
            "CATALOG_NOT_FOUND",
            "42P08",
            Kind.ANALYSIS,
            "There is no catalog {catalogName}. CREATE CATALOG makes one.");
    private static final ErrorClass NOT_IN_A_CATALOG = new ErrorClass(
            "REQUIRES_SINGLE_PART_NAMESPACE",
            "42K05",
            Kind.ANALYSIS,
            "{namespace} is not a database, nor a catalog and a database. CREATE CATALOG makes a catalog.");
    private static final ErrorClass NO_DATABASE =
            new ErrorClass("SCHEMA_NOT_FOUND", "42704", Kind.ANALYSIS, "There is no database {schemaName}.{hint}");
    private static final ErrorClass NO_RELATION = new ErrorClass(
            "TABLE_OR_VIEW_NOT_FOUND", "42P01", Kind.ANALYSIS, "There is no table or view {relationName}.{hint}");
    private static final ErrorClass DATABASE_TAKEN = new ErrorClass(
            "SCHEMA_ALREADY_EXISTS",
            "42P06",
            Kind.ANALYSIS,
            "{schemaName} exists already. Add IF NOT EXISTS to keep it.");
    private static final ErrorClass RELATION_TAKEN = new ErrorClass(
            "TABLE_OR_VIEW_ALREADY_EXISTS",
            "42P07",
            Kind.ANALYSIS,
            "{relationName} exists already. Replace it, drop it first, or choose another name.");

    private CatalogErrors() {}

    /// A name as messages show it.
    public static String quoted(List<String> parts) {
        return parts.stream().map(part -> "`" + part.replace("`", "``") + "`").collect(Collectors.joining("."));
    }

    /// @param others the names that may have been meant
    public static QueryException noRelation(List<String> name, Collection<String> others) {
        return NO_RELATION.with("relationName", quoted(name), "hint", hint(name.getLast(), others));
    }

    public static QueryException notANamespace(List<String> parts) {
        return NOT_IN_A_CATALOG.with("namespace", quoted(parts));
    }

    static QueryException noCatalog(FullName catalog, FullName sought) {
        return sought.isCatalog()
                ? NO_CATALOG.with("catalogName", quoted(catalog.parts()))
                : notANamespace(sought.parts().subList(0, 2));
    }

    static QueryException noDatabase(FullName name, Collection<String> others) {
        return NO_DATABASE.with("schemaName", quoted(name.parts()), "hint", hint(name.last(), others));
    }

    public static QueryException taken(FullName name) {
        return name.parts().size() < 3
                ? DATABASE_TAKEN.with("schemaName", quoted(name.parts()))
                : RELATION_TAKEN.with("relationName", quoted(name.parts()));
    }

    static QueryException unusable(String path, IOException cause) {
        return UNUSABLE.with("path", path, "reason", cause).causedBy(cause);
    }

    private static String hint(String name, Collection<String> others) {
        return Spelling.nearest(name, others, 1).stream()
                .filter(other -> Spelling.distance(name, other) <= Math.min(3, name.length() / 2))
                .map(other -> " Did you mean `" + other + "`?")
                .collect(Collectors.joining());
    }
}
