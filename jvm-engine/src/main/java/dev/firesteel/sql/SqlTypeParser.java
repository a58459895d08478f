package dev.firesteel.sql;

import dev.firesteel.type.DataType;
import dev.firesteel.type.TypeParser;

/// The provider of [TypeParser].
public final class SqlTypeParser implements TypeParser {
    @Override
    public DataType typeOrSchema(String text) {
        return Sql.typeOrSchema(text);
    }
}
