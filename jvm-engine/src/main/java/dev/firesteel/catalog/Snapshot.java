package dev.firesteel.catalog;

import dev.firesteel.error.QueryException;
import dev.firesteel.fs.FilePaths;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/// Everything in a warehouse at one moment.
public final class Snapshot {
    private final NavigableMap<FullName, Entry> entries;

    Snapshot(Map<FullName, Entry> entries) {
        this.entries = new TreeMap<>(entries);
    }

    Map<FullName, Entry> entries() {
        return entries;
    }

    public Optional<Entry> find(FullName name) {
        return Optional.ofNullable(entries.get(name));
    }

    /// @throws QueryException if the name, or the namespace that it is in, is not there
    public Entry get(FullName name) {
        return find(name).orElseThrow(() -> missing(name));
    }

    public QueryException missing(FullName name) {
        FullName catalog = FullName.ROOT.child(name.parts().getFirst());
        if (!entries.containsKey(catalog)) return CatalogErrors.noCatalog(catalog, name);
        List<String> others =
                children(name.parent()).keySet().stream().map(FullName::last).toList();
        return name.parts().size() == 2
                ? CatalogErrors.noDatabase(name, others)
                : CatalogErrors.noRelation(name.parts(), others);
    }

    /// What a namespace holds directly, by name.
    public SortedMap<FullName, Entry> children(FullName namespace) {
        SortedMap<FullName, Entry> children = new TreeMap<>();
        for (Map.Entry<FullName, Entry> each : entries.tailMap(namespace, false).entrySet()) {
            if (!each.getKey().isBelow(namespace)) break;
            if (each.getKey().parts().size() == namespace.parts().size() + 1)
                children.put(each.getKey(), each.getValue());
        }
        return children;
    }

    /// Refuses a name that nothing new can have.
    public void checkFree(FullName name) {
        if (!name.isCatalog()) get(name.parent());
        if (!name.last().matches("\\w{1,200}")) throw CatalogErrors.INVALID_NAME.with("name", name.last());
        if (entries.containsKey(name)) throw CatalogErrors.taken(name);
    }

    /// Adds an entry, or replaces one.
    public Snapshot with(FullName name, Entry entry) {
        if (!entries.containsKey(name)) checkFree(name);
        Snapshot changed = new Snapshot(entries);
        changed.entries.put(name, entry);
        return changed;
    }

    /// Leaves out an entry and all that it holds.
    public Snapshot without(FullName name) {
        Snapshot changed = new Snapshot(entries);
        changed.entries.keySet().removeIf(each -> each.equals(name) || each.isBelow(name));
        return changed;
    }

    /// The folders of the tables, or only of those whose files the warehouse manages.
    Set<String> tableFolders(boolean onlyManaged) {
        Set<String> folders = new HashSet<>();
        for (Entry entry : entries.values()) {
            if (entry.content() instanceof Entry.Files files && (files.managed() || !onlyManaged))
                folders.add(files.location());
        }
        return folders;
    }

    /// Whether a table or a namespace lives in this folder, or below it.
    boolean uses(String folder) {
        return entries.values().stream()
                .map(entry -> switch (entry.content()) {
                    case Entry.Files files -> files.location();
                    case Entry.Namespace namespace -> namespace.location();
                    case Entry.Query _ -> "";
                })
                .anyMatch(location -> location.equals(folder) || FilePaths.isInside(location, folder));
    }
}
