package dev.firesteel.api.gateway;

import dev.firesteel.error.ErrorClass;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds the public method that fits the name and the arguments that Python sent, and calls it.
final class Methods {
    private static final ErrorClass WRONG_ARGUMENTS = new ErrorClass(
            "INVALID_PARAMETER_VALUE",
            "22023",
            ErrorClass.Kind.ILLEGAL_ARGUMENT,
            "`{method}` cannot take {arguments}: one of them has the wrong type, or is too large.");
    /// What [#convert] gives for a value that does not fit, since null may fit.
    private static final Object UNFIT = new Object();

    private static final ClassValue<Map<String, List<Method>>> BY_NAME = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            Map<String, List<Method>> byName = new HashMap<>();
            for (Method method : type.getMethods()) {
                if (method.getDeclaringClass() != Object.class && !method.isBridge() && method.trySetAccessible()) {
                    byName.computeIfAbsent(method.getName(), _ -> new ArrayList<>())
                            .add(method);
                }
            }
            // The shorthands for Java's callers come after the general forms, which are the ones that Python means.
            Comparator<Method> shorthandsLast =
                    Comparator.comparing(method -> method.isDefault() || method.isVarArgs());
            byName.values().forEach(overloads -> overloads.sort(shorthandsLast));
            return byName;
        }
    };

    private Methods() {}

    static @Nullable Object invoke(Object target, String name, List<@Nullable Object> arguments) throws Throwable {
        List<Method> overloads = BY_NAME.get(target.getClass()).get(name);
        if (overloads == null) throw new NoSuchMethodException(target.getClass().getName() + "." + name);
        for (Method method : overloads) {
            if (method.getParameterCount() != arguments.size()) continue;
            Type[] parameters = method.getGenericParameterTypes();
            List<@Nullable Object> converted = new ArrayList<>();
            for (int index = 0; index < parameters.length; index++) {
                converted.add(convert(arguments.get(index), parameters[index]));
            }
            if (converted.contains(UNFIT)) continue;
            try {
                return method.invoke(target, converted.toArray());
            } catch (InvocationTargetException thrown) {
                throw thrown.getTargetException();
            }
        }
        throw WRONG_ARGUMENTS.with("method", name, "arguments", arguments);
    }

    private static @Nullable Object convert(@Nullable Object value, Type target) {
        if (target instanceof ParameterizedType generic) {
            Type[] contents = generic.getActualTypeArguments();
            if (value instanceof List<?> items && generic.getRawType() == List.class) return list(items, contents[0]);
            if (value instanceof Map<?, ?> map && generic.getRawType() == Map.class) return map(map, contents);
            return convert(value, generic.getRawType());
        }
        if (!(target instanceof Class<?> type) || type.isInstance(value)) return value;
        return switch (value) {
            case null -> type.isPrimitive() ? UNFIT : null;
            case Boolean _ when type == boolean.class -> value;
            case Long _ when type == long.class -> value;
            case Long number
            when (type == int.class || type == Integer.class) && number == number.intValue() -> number.intValue();
            case Number number when type == double.class || type == Double.class -> number.doubleValue();
            case String name when type.isEnum() -> constant(type, name);
            case List<?> items when type.isArray() -> array(items, type.getComponentType());
            default -> UNFIT;
        };
    }

    private static Object list(List<?> items, Type element) {
        List<@Nullable Object> converted = new ArrayList<>(items.size());
        for (Object item : items) converted.add(convert(item, element));
        return converted.contains(UNFIT) ? UNFIT : converted;
    }

    private static Object array(List<?> items, Class<?> element) {
        if (!(list(items, element) instanceof List<?> converted)) return UNFIT;
        Object array = Array.newInstance(element, converted.size());
        for (int index = 0; index < converted.size(); index++) Array.set(array, index, converted.get(index));
        return array;
    }

    private static Object map(Map<?, ?> entries, Type[] keyAndValue) {
        Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            converted.put(convert(entry.getKey(), keyAndValue[0]), convert(entry.getValue(), keyAndValue[1]));
        }
        return converted.containsKey(UNFIT) || converted.containsValue(UNFIT) ? UNFIT : converted;
    }

    private static Object constant(Class<?> type, String name) {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equalsIgnoreCase(name)) return constant;
        }
        return UNFIT;
    }
}
