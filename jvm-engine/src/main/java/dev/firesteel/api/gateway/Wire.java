package dev.firesteel.api.gateway;

import dev.firesteel.api.InSession;
import dev.firesteel.config.Settings;
import dev.firesteel.storage.StorageLevel;
import dev.firesteel.type.DataType;
import dev.firesteel.type.TypeJson;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The JSON form of one call's arguments and result. What JSON lacks is an object whose only key names its kind.
final class Wire {
    private final Handles handles;
    private final Object target;

    Wire(Handles handles, Object target) {
        this.handles = handles;
        this.target = target;
    }

    @Nullable
    Object call(String method, Items arguments) throws Throwable {
        return encode(Methods.invoke(target, method, decodeAll(arguments)));
    }

    /// A record crosses as a map of its components; any other object stays here behind a handle.
    @Nullable
    Object encode(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case String _, Number _, Boolean _ -> value;
            case DataType type -> Map.of("type", TypeJson.write(type));
            case Enum<?> constant -> constant.name();
            case byte[] bytes -> Map.of("bytes", Base64.getEncoder().encodeToString(bytes));
            case Collection<?> items -> encodeAll(items);
            case Map.Entry<?, ?> entry -> encodeAll(Arrays.asList(entry.getKey(), entry.getValue()));
            case Map<?, ?> map -> Map.of("map", encodeAll(map.entrySet()));
            case Record record -> encode(components(record));
            default -> Map.of("object", handles.add(value));
        };
    }

    private List<@Nullable Object> encodeAll(Collection<?> items) {
        List<@Nullable Object> encoded = new ArrayList<>(items.size());
        for (Object item : items) encoded.add(encode(item));
        return encoded;
    }

    private static Map<String, @Nullable Object> components(Record record) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                components.put(component.getName(), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException failure) {
                throw new IllegalStateException(failure);
            }
        }
        return components;
    }

    private List<@Nullable Object> decodeAll(Items items) {
        List<@Nullable Object> decoded = new ArrayList<>(items.size());
        for (int index = 0; index < items.size(); index++) decoded.add(decode(items.any(index)));
        return decoded;
    }

    private @Nullable Object decode(@Nullable Object value) {
        if (value instanceof List) return decodeAll(new Items(value));
        if (!(value instanceof Map<?, ?> tagged)) return value;
        Map.Entry<?, ?> only = tagged.entrySet().iterator().next();
        Object content = only.getValue();
        return switch ((String) only.getKey()) {
            case "object" -> handles.get((Long) content);
            case "type" -> TypeJson.parse((String) content);
            case "bytes" -> Base64.getDecoder().decode((String) content);
            case "map" -> map(new Items(decode(content)));
            case "storageLevel" -> storageLevel(new Items(content));
            case "column" -> new ColumnDecoder(settings()).decode(new Items(decode(content)));
            default -> throw new IllegalStateException("unknown kind of argument: " + only.getKey());
        };
    }

    private static Map<@Nullable Object, @Nullable Object> map(Items pairs) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int index = 0; index < pairs.size(); index++) {
            map.put(pairs.items(index).any(0), pairs.items(index).any(1));
        }
        return map;
    }

    private static StorageLevel storageLevel(Items level) {
        return new StorageLevel(level.flag(0), level.flag(1), level.flag(2), level.flag(3), (int) level.whole(4));
    }

    private Settings settings() {
        return target instanceof InSession owned ? owned.sparkSession().settings() : Settings.DEFAULTS;
    }
}
