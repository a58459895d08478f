package dev.firesteel.fs;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/// Swaps two local paths in one step, which the JDK's file API cannot: a rename will not replace a full folder, and
/// two renames leave a moment with no folder at all.
final class AtomicExchange {
    /// Linux's `RENAME_EXCHANGE` and macOS's `RENAME_SWAP`.
    private static final int SWAP = 2;
    /// The folder that relative paths would start from. Ours are absolute.
    private static final int NO_FOLDER = -1;

    private static final @Nullable MethodHandle RENAME = find();

    private AtomicExchange() {}

    /// False, with nothing changed, if the system or the file system refuses.
    static boolean swap(String first, String second) {
        if (RENAME == null) return false;
        try (Arena arena = Arena.ofConfined()) {
            return (int) RENAME.invokeExact(
                            NO_FOLDER, arena.allocateFrom(first), NO_FOLDER, arena.allocateFrom(second), SWAP)
                    == 0;
        } catch (Throwable e) {
            throw new IllegalStateException("a C function cannot throw", e);
        }
    }

    private static @Nullable MethodHandle find() {
        Linker linker = Linker.nativeLinker();
        SymbolLookup library = linker.defaultLookup();
        FunctionDescriptor signature = FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT);
        return library.find("renameat2")
                .or(() -> library.find("renameatx_np"))
                .map(function -> linker.downcallHandle(function, signature))
                .orElse(null);
    }
}
