package dev.firesteel.source.parquet;

import dev.firesteel.source.MalformedFileException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/// Turns a footer's flattened schema into [Field]s, by the format's rules for old and new lists and maps.
final class SchemaParser {
    private static final int MAX_DEPTH = 500;

    private final List<SchemaElement> elements;
    private int next = 1;
    private int columns;

    private SchemaParser(List<SchemaElement> elements) {
        this.elements = elements;
    }

    static List<Field> parse(List<SchemaElement> elements) {
        return new SchemaParser(elements).children(elements.getFirst(), 0, 0, 0);
    }

    private List<Field> children(SchemaElement parent, int definition, int repetition, int depth) {
        if (depth > MAX_DEPTH) throw new MalformedFileException("its schema is over " + MAX_DEPTH + " levels deep");
        List<Field> fields = new ArrayList<>();
        for (int child = 0; child < parent.num_children; child++) fields.add(field(definition, repetition, depth + 1));
        return fields;
    }

    private Field field(int definition, int repetition, int depth) {
        SchemaElement element = elements.get(next++);
        if (element.repetition_type == FieldRepetitionType.REPEATED) {
            Field item = content(element, definition + 1, repetition + 1, depth);
            return new Field.Repeated(element.name, definition, repetition + 1, item, false);
        }
        boolean optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
        return content(element, optional ? definition + 1 : definition, repetition, depth);
    }

    private Field content(SchemaElement element, int definition, int repetition, int depth) {
        if (element.num_children <= 0) {
            if (element.type == null) throw new MalformedFileException("its field " + element.name + " has no type");
            return new Field.Leaf(element, columns++, definition, repetition);
        }
        int firstChild = next;
        List<Field> fields = children(element, definition, repetition, depth);
        if (fields.size() == 1
                && elements.get(firstChild).repetition_type == FieldRepetitionType.REPEATED
                && fields.getFirst() instanceof Field.Repeated inner) {
            Field item = inner.element();
            if (isMap(element)
                    && item instanceof Field.Group pair
                    && pair.fields().size() == 2) {
                return new Field.Repeated(element.name, definition, inner.repetition(), pair, true);
            }
            if (isMap(element) || isList(element)) {
                if (item instanceof Field.Group wrapper && onlyWraps(firstChild, element.name)) {
                    item = wrapper.fields().getFirst();
                }
                return new Field.Repeated(element.name, definition, inner.repetition(), item, false);
            }
        }
        boolean variant = element.logicalType != null && element.logicalType.isSetVARIANT();
        return new Field.Group(element.name, definition, fields, variant);
    }

    /// Whether a list's repeated group just holds the element. In older files that group is itself the element.
    private boolean onlyWraps(int position, String listName) {
        SchemaElement group = elements.get(position);
        return group.num_children == 1
                && elements.get(position + 1).repetition_type != FieldRepetitionType.REPEATED
                && !group.name.equals("array")
                && !group.name.equals(listName + "_tuple");
    }

    private static boolean isList(SchemaElement element) {
        LogicalType logical = element.logicalType;
        return element.converted_type == ConvertedType.LIST || (logical != null && logical.isSetLIST());
    }

    private static boolean isMap(SchemaElement element) {
        LogicalType logical = element.logicalType;
        return element.converted_type == ConvertedType.MAP
                || element.converted_type == ConvertedType.MAP_KEY_VALUE
                || (logical != null && logical.isSetMAP());
    }
}
