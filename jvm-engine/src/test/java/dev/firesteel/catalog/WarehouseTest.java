package dev.firesteel.catalog;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.firesteel.error.QueryException;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WarehouseTest {
    private static final FullName TABLE = FullName.HOME.child("t");

    @TempDir
    Path root;

    @Test
    void readingWritesNothing() {
        assertTrue(new Warehouse(root.resolve("new").toString())
                .snapshot()
                .find(FullName.HOME)
                .isPresent());
        assertFalse(Files.exists(root.resolve("new")));
    }

    @Test
    void everyKindOfEntryOutlivesItsWarehouse() {
        TableStatistics statistics =
                new TableStatistics("f", 10, 2, Map.of("a", new TableStatistics.Column("1", null, 1, 1, 4, 4)));
        Entry table =
                table(root.resolve("t").toString()).withComment("é \"x\"").withProperties(Map.of("k", "v"), List.of());
        Entry analyzed = table.with(((Entry.Files) table.content()).withStatistics(statistics));
        Entry view = table.with(new Entry.Query(
                StructType.of(List.of(Atomic.INT)), List.of("a"), "SELECT 1 a", FullName.HOME, Map.of("s", "1")));
        open().update(snapshot -> snapshot.with(TABLE, analyzed).with(FullName.HOME.child("v"), view));
        assertEquals(
                List.of(analyzed, view),
                List.copyOf(open().snapshot().children(FullName.HOME).values()));
    }

    @Test
    void aMovedWarehouseFindsItsOwnFiles() throws IOException {
        create(new Warehouse(root.resolve("old").toString()), TABLE);
        Files.move(root.resolve("old"), root.resolve("new"));
        assertEquals(
                table(root.resolve("new/t").toString()),
                new Warehouse(root.resolve("new").toString()).snapshot().get(TABLE));
    }

    @Test
    void racingWritersLoseNoChange() {
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (int index = 0; index < 24; index++) {
                FullName name = FullName.HOME.child("t" + index);
                threads.execute(() -> create(open(), name));
            }
        }
        assertEquals(24, open().snapshot().children(FullName.HOME).size());
    }

    @Test
    void aFolderThatWasThereBeforeIsLeftAlone() throws IOException {
        Path mine = Files.writeString(Files.createDirectory(root.resolve("t")).resolve("notes.txt"), "keep");
        create(open(), TABLE);
        Path made = Path.of(((Entry.Files) open().snapshot().get(TABLE).content()).location());
        assertTrue(Files.isDirectory(made));
        open().update(snapshot -> snapshot.without(TABLE));
        assertFalse(Files.exists(made));
        assertEquals("keep", Files.readString(mine));
    }

    @Test
    void theNextWriterRemovesTheFolderOfADeadOne() throws IOException {
        create(open(), TABLE);
        Files.createDirectory(root.resolve("half"));
        Files.writeString(root.resolve("_catalog/loose/1.note"), "half");
        Files.writeString(root.resolve("_catalog/loose/2.note"), "t");
        open().update(snapshot -> snapshot);
        assertFalse(Files.exists(root.resolve("half")));
        assertTrue(Files.exists(root.resolve("t")));
    }

    @Test
    void aNewerOrDamagedFileIsRefusedAndKept() throws IOException {
        create(open(), TABLE);
        Path newest = root.resolve("_catalog/000000000002.json");
        for (Map.Entry<String, String> file : Map.of(
                        "{\"format\": 2}", "UNSUPPORTED_FEATURE.CATALOG_FORMAT", "{\"form", "CATALOG_DAMAGED")
                .entrySet()) {
            Files.writeString(newest, file.getKey());
            QueryException refusal =
                    assertThrows(QueryException.class, () -> open().update(snapshot -> snapshot.without(TABLE)));
            assertEquals(file.getValue(), refusal.errorClass().name());
            assertTrue(Files.exists(root.resolve("t")));
        }
    }

    private Warehouse open() {
        return new Warehouse(root.toString());
    }

    private static void create(Warehouse warehouse, FullName name) {
        warehouse.withNewFolder(name, folder -> warehouse.update(snapshot -> snapshot.with(name, table(folder))));
    }

    private static Entry table(String folder) {
        StructType schema = StructType.of(List.of(Atomic.INT, Atomic.STRING));
        return new Entry(
                new Entry.Files(schema, "parquet", Map.of("o", "1"), List.of("col2"), folder, true, null),
                null,
                Map.of());
    }
}
