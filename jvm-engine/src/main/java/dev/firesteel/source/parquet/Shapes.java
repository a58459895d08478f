package dev.firesteel.source.parquet;

import dev.firesteel.config.Options;
import dev.firesteel.type.ArrayType;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.DataType;
import dev.firesteel.type.MapType;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Matches the columns that a query wants with the fields of one file, by name.
final class Shapes {
    private static final List<StructField> VARIANT_FIELDS =
            List.of(new StructField("value", Atomic.BINARY, false), new StructField("metadata", Atomic.BINARY, false));

    private final Footer footer;
    private final Options options;
    private final Calendars calendars;

    Shapes(Footer footer, ParquetFormat format) {
        this.footer = footer;
        this.options = format.options();
        this.calendars = format.calendars().of(footer);
    }

    Shape of(StructField column) {
        return member(footer.fields(), column);
    }

    private Shape member(List<Field> fields, StructField wanted) {
        Field field = find(fields, wanted.name());
        return field == null ? new Shape.Missing(wanted.type()) : match(field, wanted.type());
    }

    private @Nullable Field find(List<Field> fields, String name) {
        Field found = null;
        for (Field field : fields) {
            if (!field.name().equalsIgnoreCase(name)
                    || !options.fold(field.name()).equals(options.fold(name))) continue;
            if (found != null) throw ParquetErrors.ambiguousColumn(footer.path(), name);
            found = field;
        }
        return found;
    }

    private Shape match(Field field, DataType wanted) {
        return switch (field) {
            case Field.Leaf leaf
            when StoredTypes.isAlwaysNull(leaf) || wanted == Atomic.NULL -> new Shape.Missing(wanted);
            case Field.Leaf leaf -> {
                Conversion conversion = Conversions.find(leaf, wanted, calendars);
                if (conversion == null) throw ParquetErrors.typeMismatch(footer.path(), field, wanted);
                yield new StoredColumn(leaf, wanted, conversion);
            }
            case Field.Group group when wanted instanceof StructType struct -> struct(group, struct.fields());
            case Field.Group group
            when wanted == Atomic.VARIANT && group.fields().size() == 2 -> struct(group, VARIANT_FIELDS);
            case Field.Repeated map
            when map.map() && map.element() instanceof Field.Group pair && wanted instanceof MapType type -> {
                List<Shape> members = List.of(
                        match(pair.fields().getFirst(), type.keyType()),
                        match(pair.fields().getLast(), type.valueType()));
                Shape entries = new Shape.Struct(pair.definition(), members, witness(pair, members));
                yield new Shape.Array(map, entries, entries.witness());
            }
            case Field.Repeated list
            when wanted instanceof ArrayType array -> {
                Shape element = match(list.element(), array.elementType());
                yield new Shape.Array(list, element, witness(list, List.of(element)));
            }
            default -> throw ParquetErrors.typeMismatch(footer.path(), field, wanted);
        };
    }

    private Shape struct(Field.Group group, List<StructField> wanted) {
        List<Shape> members = new ArrayList<>();
        for (StructField member : wanted) members.add(member(group.fields(), member));
        return new Shape.Struct(group.definition(), members, witness(group, members));
    }

    /// A column that is read anyway if there is one. If not, the first is read just for its levels.
    private static StoredColumn witness(Field field, List<Shape> members) {
        for (Shape member : members) {
            if (!(member instanceof Shape.Missing)) return member.witness();
        }
        Field.Leaf leaf = field.firstLeaf();
        return new StoredColumn(leaf, leaf.storesBytes() ? Atomic.BINARY : Atomic.LONG, Conversion.NONE);
    }
}
