package dev.firesteel.function.loop;

import dev.firesteel.function.Binder;
import dev.firesteel.function.Scalar;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The build step that writes every [Scalar] method's loop, and the [FunctionIndex], into the classes folder.
public final class LoopCompiler {
    private static final String LOOP_MARK = "$$";
    private static final Map<Class<?>, String> NAMESAKES = Map.ofEntries(
            Map.entry(boolean.class, "boolean"),
            Map.entry(byte.class, "tinyint"),
            Map.entry(short.class, "smallint"),
            Map.entry(int.class, "int"),
            Map.entry(long.class, "bigint"),
            Map.entry(float.class, "float"),
            Map.entry(double.class, "double"),
            Map.entry(byte[].class, "binary"));

    private final Path classes;
    /// Sorted, which makes the build repeatable.
    private final Set<String> index = new TreeSet<>();

    private LoopCompiler(Path classes) {
        this.classes = classes;
    }

    /// @param arguments the classes folder, which must also be on the class path
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        new LoopCompiler(Path.of(arguments[0])).compile();
    }

    private void compile() throws IOException, ClassNotFoundException {
        List<Path> files;
        try (Stream<Path> tree = Files.walk(classes.resolve("dev/firesteel/function"))) {
            files = tree.filter(file -> file.toString().endsWith(".class")).toList();
        }
        for (Path file : files) {
            if (file.toString().contains(LOOP_MARK)) Files.delete(file);
        }
        for (Path file : files) {
            String name = classes.relativize(file).toString().replace('/', '.').replaceFirst("\\.class$", "");
            if (!name.contains(LOOP_MARK)) compile(Class.forName(name, false, LoopCompiler.class.getClassLoader()));
        }
        Files.write(classes.resolve(FunctionIndex.RESOURCE), index);
    }

    private void compile(Class<?> owner) throws IOException {
        Method[] methods = owner.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::toString));
        Map<String, Integer> overloads = new HashMap<>();
        for (Method method : methods) {
            Binder binder = method.getAnnotation(Binder.class);
            if (binder != null) {
                for (String name : binder.name()) index.add(FunctionIndex.binderLine(name, binder.kind(), method));
            }
            Scalar scalar = method.getAnnotation(Scalar.class);
            if (scalar != null) compile(method, scalar, overloads.merge(method.getName(), 1, Integer::sum));
        }
    }

    private void compile(Method method, Scalar scalar, int overload) throws IOException {
        if (!Modifier.isStatic(method.getModifiers()) || Modifier.isPrivate(method.getModifiers())) {
            throw new IllegalStateException(method + " must be static and not private");
        }
        String loopClass = method.getDeclaringClass().getName() + LOOP_MARK + method.getName() + overload;
        boolean canFail = scalar.canFail() || scalar.lenient();
        Files.write(
                classes.resolve(loopClass.replace('.', '/') + ".class"),
                new LoopGenerator(method, loopClass, canFail).generate());
        boolean stateful = Stream.of(method.getParameterTypes())
                .anyMatch(parameter -> LoopGenerator.isHeld(parameter) && parameter != Text.class);
        ScalarMethod described = new ScalarMethod(
                loopClass,
                scalar.mode(),
                canFail,
                scalar.lenient(),
                scalar.nullable(),
                scalar.deterministic(),
                stateful,
                scalar.wide());
        String[] signatures = scalar.signature().length > 0 ? scalar.signature() : new String[] {signatureOf(method)};
        for (String name : scalar.name()) {
            for (String signature : signatures) index.add(FunctionIndex.methodLine(name, signature, described));
        }
    }

    private static String signatureOf(Method method) {
        return Stream.of(method.getParameterTypes())
                        .filter(LoopGenerator::isArgument)
                        .map(parameter -> NAMESAKES.getOrDefault(parameter, "string"))
                        .collect(Collectors.joining(", "))
                + " -> " + NAMESAKES.getOrDefault(method.getReturnType(), "string");
    }
}
