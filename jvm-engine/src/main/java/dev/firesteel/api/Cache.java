package dev.firesteel.api;

import dev.firesteel.config.Settings;
import dev.firesteel.error.QueryException;
import dev.firesteel.expression.Attribute;
import dev.firesteel.expression.Expression;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.memory.MemoryManager;
import dev.firesteel.optimizer.Optimizer;
import dev.firesteel.optimizer.Renumber;
import dev.firesteel.plan.Assignment;
import dev.firesteel.plan.LogicalPlan;
import dev.firesteel.plan.Project;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Subquery;
import dev.firesteel.planner.CachedTable;
import dev.firesteel.planner.Planner;
import dev.firesteel.source.FileTable;
import dev.firesteel.storage.BlockCache;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.StructType;
import dev.firesteel.ui.Monitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The plans that are cached, shared by all sessions. A query reads the cache wherever a part of it equals one.
///
/// It also knows which folders this engine has written, and has frames and cached plans list those again.
public final class Cache {
    private final BlockCache blocks;

    /// Guarded by `this`, like `written`.
    private final List<Entry> entries = new ArrayList<>();

    /// When each folder was last written, by `System.nanoTime`.
    private final Map<String, Long> written = new HashMap<>();

    private final Pins pins = new Pins();
    private int added;

    /// @param properties the local properties of the call that cached it
    private record Entry(
            LogicalPlan plan,
            LogicalPlan canonical,
            Settings settings,
            CachedTable table,
            int id,
            Map<String, String> properties) {}

    Cache(MemoryManager memory) {
        blocks = new BlockCache(memory);
    }

    /// Returns false if it is cached already.
    public synchronized boolean add(LogicalPlan plan, StorageLevel level, Settings settings) {
        return add(plan, level, settings, Jobs.callersProperties());
    }

    private boolean add(LogicalPlan plan, StorageLevel level, Settings settings, Map<String, String> properties) {
        if (find(plan) != null) return false;
        LogicalPlan current = relisted(plan);
        entries.add(new Entry(
                current, Renumber.canonical(current), settings, table(current, level, settings), added++, properties));
        return true;
    }

    synchronized List<Monitor.Cached> cached() {
        return entries.stream()
                .map(entry -> new Monitor.Cached(entry.id, entry.plan, entry.table, entry.properties))
                .toList();
    }

    /// A table that is no entry, so that only its own frame reads it.
    CachedTable table(LogicalPlan plan, StorageLevel level, Settings settings) {
        return new CachedTable(
                blocks,
                level,
                Attribute.schema(plan.output()),
                settings,
                () -> Planner.plan(Optimizer.optimize(applyBelow(plan), settings), settings));
    }

    public synchronized @Nullable CachedTable find(LogicalPlan plan) {
        Entry entry = entryFor(relisted(plan));
        return entry == null ? null : entry.table;
    }

    /// The files of a table as they were listed when it was cached whole, which they stay until it is refreshed.
    public synchronized Optional<FileTable> listing(String location, StructType schema) {
        for (Entry entry : entries) {
            LogicalPlan plan = entry.plan;
            while (plan instanceof Project project
                    && project.assignments().stream().allMatch(Assignment::isKept)) plan = project.child();
            if (plan instanceof Scan scan
                    && scan.table() instanceof FileTable files
                    && files.paths().equals(List.of(location))
                    && files.schema().equals(schema)) return Optional.of(files);
        }
        return Optional.empty();
    }

    public synchronized void remove(LogicalPlan plan) {
        Entry found = entryFor(relisted(plan));
        removeIf(entry -> entry == found);
    }

    public synchronized void clear() {
        removeIf(_ -> true);
    }

    /// Forgets the cached plans that read a folder, which is gone.
    public synchronized void dropped(String path) {
        removeIf(entry -> reads(entry.plan, path));
        changed(path);
    }

    /// Has whatever reads a folder list it again, and compute its rows anew.
    public synchronized void changed(String path) {
        written.put(FileSystems.qualify(path), System.nanoTime());
        List<Entry> stale =
                entries.stream().filter(entry -> reads(entry.plan, path)).toList();
        removeIf(entry -> stale.stream().anyMatch(other -> other == entry));
        for (Entry entry : stale) {
            try {
                add(entry.plan, entry.table.level(), entry.settings, entry.properties);
            } catch (QueryException itsFilesAreGone) {
                // The next query that reads them will say so.
            }
        }
    }

    /// The plan, on files that keep their present rows. See [Pins].
    synchronized LogicalPlan pinned(LogicalPlan plan) {
        IdentityHashMap<FileTable, FileTable> twins = new IdentityHashMap<>();
        return rewrite(
                relisted(plan),
                node -> node instanceof Scan scan && scan.table() instanceof FileTable files
                        ? new Scan(twins.computeIfAbsent(files, pins::pin), scan.columns(), scan.output())
                        : null,
                new IdentityHashMap<>());
    }

    Pins pins() {
        return pins;
    }

    /// The plan as it should run now.
    synchronized LogicalPlan apply(LogicalPlan plan) {
        LogicalPlan current = relisted(plan);
        return entries.isEmpty() ? current : rewrite(current, this::cached, new IdentityHashMap<>());
    }

    private synchronized LogicalPlan applyBelow(LogicalPlan plan) {
        return rewrite(plan, node -> node == plan ? null : cached(node), new IdentityHashMap<>());
    }

    private @Nullable LogicalPlan cached(LogicalPlan node) {
        Entry entry = entryFor(node);
        if (entry == null) return null;
        List<Attribute> output = node.output();
        List<Attribute> distinct = output.stream().distinct().toList();
        return Project.keeping(
                output,
                new Scan(entry.table, distinct.stream().map(output::indexOf).toList(), distinct));
    }

    private @Nullable Entry entryFor(LogicalPlan plan) {
        LogicalPlan canonical = null;
        for (Entry entry : entries) {
            if (entry.plan == plan) return entry;
            if (entry.plan.getClass() != plan.getClass()
                    || !entry.table.schema().fieldTypes().equals(Expression.types(plan.output()))) continue;
            if (canonical == null) canonical = Renumber.canonical(plan);
            if (canonical.equals(entry.canonical)) return entry;
        }
        return null;
    }

    private void removeIf(Predicate<Entry> test) {
        entries.stream().filter(test).forEach(entry -> entry.table.drop());
        entries.removeIf(test);
    }

    private LogicalPlan relisted(LogicalPlan plan) {
        if (written.isEmpty() && pins.isEmpty()) return plan;
        return rewrite(
                plan,
                node -> {
                    if (!(node instanceof Scan scan && scan.table() instanceof FileTable listed)) return null;
                    Scan pinned = pins.current(scan, listed);
                    if (pinned != null) return pinned;
                    FileTable files = listed.latest();
                    boolean stale = written.entrySet().stream()
                            .anyMatch(write ->
                                    write.getValue() - files.listedAt() >= 0 && files.overlaps(write.getKey()));
                    return stale || files != listed
                            ? new Scan(stale ? files.relist() : files, scan.columns(), scan.output())
                            : scan;
                },
                new IdentityHashMap<>());
    }

    private static boolean reads(LogicalPlan plan, String path) {
        return filesOf(plan).stream().anyMatch(files -> files.overlaps(FileSystems.qualify(path)));
    }

    static List<FileTable> filesOf(LogicalPlan plan) {
        List<FileTable> tables = new ArrayList<>();
        rewrite(
                plan,
                node -> {
                    if (node instanceof Scan scan && scan.table() instanceof FileTable files) tables.add(files);
                    return null;
                },
                new IdentityHashMap<>());
        return tables;
    }

    /// Replaces the topmost nodes for which `change` has an answer. A plan with several uses stays one object.
    private static LogicalPlan rewrite(
            LogicalPlan node,
            Function<LogicalPlan, @Nullable LogicalPlan> change,
            IdentityHashMap<LogicalPlan, LogicalPlan> done) {
        LogicalPlan result = done.get(node);
        if (result == null) result = change.apply(node);
        if (result == null) {
            result = node.mapChildren(child -> rewrite(child, change, done))
                    .mapExpressions(expression -> expression.transformUp(part -> {
                        if (!(part instanceof Subquery subquery)) return part;
                        LogicalPlan inner = rewrite(subquery.plan(), change, done);
                        return inner == subquery.plan() ? part : subquery.withPlan(inner);
                    }));
        }
        done.put(node, result);
        return result;
    }
}
