package dev.firesteel.function.loop;

import dev.firesteel.function.FunctionKind;
import dev.firesteel.function.Scalar;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.DayTimeType;
import dev.firesteel.type.YearMonthType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The list of all functions that the build wrote, one tab-separated line for each binder and overload. A function's
/// lines are interpreted, and its classes loaded, only when a query names it.
public final class FunctionIndex {
    static final String RESOURCE = "dev/firesteel/function/functions.tsv";

    private static final String BINDER = "binder";
    private static final Map<String, List<String>> LINES = read();
    private static final Map<String, Entry> ENTRIES = new ConcurrentHashMap<>();

    /// One signature of a method.
    public record Overload(List<DataType> parameters, DataType result, ScalarMethod method) {}

    /// All that is declared under one name.
    public record Entry(FunctionKind kind, @Nullable Method binder, List<Overload> overloads) {}

    private FunctionIndex() {}

    public static Set<String> names() {
        return Collections.unmodifiableSet(LINES.keySet());
    }

    public static @Nullable Entry find(String name) {
        Entry known = ENTRIES.get(name);
        List<String> lines = LINES.get(name);
        if (known != null || lines == null) return known;
        Entry entry = parse(lines);
        ENTRIES.put(name, entry);
        return entry;
    }

    /// The method of a hidden name.
    public static ScalarMethod method(String name, boolean ansi) {
        for (Overload overload : Objects.requireNonNull(find(name), name).overloads) {
            if (overload.method.appliesTo(ansi)) return overload.method;
        }
        throw new IllegalArgumentException(name + " has no variant for ansi=" + ansi);
    }

    /// What a reflective call threw, or else a bug in the index.
    public static RuntimeException unwrap(ReflectiveOperationException e) {
        if (e.getCause() instanceof Error error) throw error;
        return e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    }

    static String binderLine(String name, FunctionKind kind, Method method) {
        return String.join(
                "\t", name, BINDER, kind.name(), method.getDeclaringClass().getName(), method.getName());
    }

    static String methodLine(String name, String signature, ScalarMethod method) {
        String flags = (method.canFail() ? "f" : "")
                + (method.lenient() ? "l" : "")
                + (method.nullable() ? "n" : "")
                + (method.deterministic() ? "d" : "")
                + (method.stateful() ? "s" : "");
        return String.join(
                "\t", name, signature, method.loopClass(), method.mode().name(), flags, method.wide());
    }

    private static Entry parse(List<String> lines) {
        FunctionKind kind = FunctionKind.SCALAR;
        Method binder = null;
        List<Overload> overloads = new ArrayList<>();
        for (String line : lines) {
            String[] fields = line.split("\t", -1);
            if (fields[1].equals(BINDER)) {
                kind = FunctionKind.valueOf(fields[2]);
                binder = findBinder(fields[3], fields[4]);
            } else {
                overloads.add(parseOverload(fields));
            }
        }
        return new Entry(kind, binder, List.copyOf(overloads));
    }

    private static Overload parseOverload(String[] fields) {
        String flags = fields[4];
        ScalarMethod method = new ScalarMethod(
                fields[2],
                Scalar.Mode.valueOf(fields[3]),
                flags.contains("f"),
                flags.contains("l"),
                flags.contains("n"),
                flags.contains("d"),
                flags.contains("s"),
                fields[5]);
        int arrow = fields[1].indexOf("->");
        List<DataType> parameters = new ArrayList<>();
        for (String parameter : fields[1].substring(0, arrow).split(",", -1)) {
            if (!parameter.isBlank()) parameters.add(typeNamed(parameter.trim()));
        }
        return new Overload(
                List.copyOf(parameters),
                typeNamed(fields[1].substring(arrow + 2).trim()),
                method);
    }

    private static DataType typeNamed(String name) {
        for (Atomic type : Atomic.values()) {
            if (type.simpleName().equals(name)) return type;
        }
        if (name.equals("year_month")) return YearMonthType.FULL;
        if (name.equals("day_time")) return DayTimeType.FULL;
        throw new IllegalArgumentException("a signature cannot name the type " + name);
    }

    private static Method findBinder(String className, String methodName) {
        try {
            Method binder =
                    Class.forName(className).getDeclaredMethod(methodName, dev.firesteel.function.Invocation.class);
            binder.setAccessible(true);
            return binder;
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    private static Map<String, List<String>> read() {
        Map<String, List<String>> lines = new HashMap<>();
        try (InputStream index = FunctionIndex.class.getResourceAsStream("/" + RESOURCE)) {
            // There is no index yet while the build writes it.
            String text = index == null ? "" : new String(index.readAllBytes(), StandardCharsets.UTF_8);
            for (String line : text.split("\n", -1)) {
                if (line.isEmpty()) continue;
                lines.computeIfAbsent(line.substring(0, line.indexOf('\t')), name -> new ArrayList<>())
                        .add(line);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }
}
