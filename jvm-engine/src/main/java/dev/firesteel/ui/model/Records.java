package dev.firesteel.ui.model;

import dev.firesteel.metrics.Metric;
import dev.firesteel.metrics.Metrics;
import dev.firesteel.type.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Records as JSON documents, with a member for each component. Enum constants that are keys are in lower case.
public final class Records {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Records() {}

    /// A JSON object of names and values in turn. Null values are left out.
    public static Map<String, Object> object(@Nullable Object... members) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int at = 0; at < members.length; at += 2) {
            Object value = members[at + 1];
            if (value != null) object.put(String.valueOf(members[at]), value);
        }
        return object;
    }

    public static String write(Object value) {
        return Json.write(document(value));
    }

    /// @throws RuntimeException if the document has another shape
    public static <T> T read(@Nullable Object document, Class<T> type) {
        return type.cast(value(Objects.requireNonNull(document), type));
    }

    private static @Nullable Object document(@Nullable Object value) {
        return switch (value) {
            case Enum<?> constant -> constant.name();
            case Metrics metrics -> metrics.toMap();
            case Collection<?> items -> items.stream().map(Records::document).toList();
            case Map<?, ?> map -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                map.forEach((key, member) -> members.put(
                        key instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : (String) key,
                        document(member)));
                yield members;
            }
            case Record record -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (RecordComponent component : COMPONENTS.get(record.getClass())) {
                    try {
                        members.put(
                                component.getName(),
                                document(component.getAccessor().invoke(record)));
                    } catch (ReflectiveOperationException failure) {
                        throw new IllegalStateException(failure);
                    }
                }
                yield members;
            }
            case null, default -> value;
        };
    }

    private static Object value(Object document, Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType() == List.class)
                return ((List<?>) document)
                        .stream().map(item -> value(item, arguments[0])).toList();
            Map<Object, Object> map = new LinkedHashMap<>();
            ((Map<?, ?>) document).forEach((key, item) -> map.put(value(key, arguments[0]), value(item, arguments[1])));
            return map;
        }
        Class<?> kind = (Class<?>) type;
        if (kind == int.class || kind == Integer.class) return ((Number) document).intValue();
        if (kind.isRecord()) return record((Map<?, ?>) document, kind);
        if (kind == Metrics.class) {
            Metrics metrics = new Metrics();
            ((Map<?, ?>) document)
                    .forEach((name, count) -> metrics.add((Metric) value(name, Metric.class), (Long) count));
            return metrics;
        }
        if (!kind.isEnum()) return document;
        return Arrays.stream(kind.getEnumConstants())
                .filter(constant -> constant.toString().equalsIgnoreCase((String) document))
                .findFirst()
                .orElseThrow();
    }

    private static Object record(Map<?, ?> members, Class<?> kind) {
        RecordComponent[] components = COMPONENTS.get(kind);
        Class<?>[] types = new Class<?>[components.length];
        @Nullable Object[] values = new Object[components.length];
        for (int at = 0; at < components.length; at++) {
            String name = components[at].getName();
            if (!members.containsKey(name)) throw new IllegalArgumentException(name + " is missing");
            Object member = members.get(name);
            types[at] = components[at].getType();
            values[at] = member == null ? null : value(member, components[at].getGenericType());
        }
        try {
            return kind.getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
