package dev.firesteel.shuffle;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/// Where and how bytes are put outside the heap.
public final class Scratch {
    private static final AtomicInteger NEXT_FOLDER = new AtomicInteger();

    private final Settings settings;
    private final BooleanSupplier failsNext;

    /// @param failsNext asked at each read and write, which fails if it says so
    public Scratch(Settings settings, BooleanSupplier failsNext) {
        this.settings = settings;
        this.failsNext = failsNext;
    }

    public Compression compression() {
        return Compression.of(settings);
    }

    /// A new file. The folders of `spark.local.dir` take turns.
    public SpillFile newFile() {
        String[] folders = settings.find(Keys.LOCAL_DIR)
                .orElse(System.getProperty("java.io.tmpdir"))
                .split(",", -1);
        String folder = folders[Math.floorMod(NEXT_FOLDER.getAndIncrement(), folders.length)];
        return new SpillFile(Path.of(folder.trim()), failsNext);
    }
}
