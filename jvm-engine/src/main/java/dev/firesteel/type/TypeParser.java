package dev.firesteel.type;

import java.util.ServiceLoader;

/// Reads the types that functions such as `from_json` are given as text. The grammar is in `sql`, a later package,
/// which provides this service.
public interface TypeParser {
    /// A type such as `ARRAY<INT>`, or fields such as `a INT, b STRING`.
    DataType typeOrSchema(String text);

    static TypeParser get() {
        return ServiceLoader.load(TypeParser.class, TypeParser.class.getClassLoader())
                .findFirst()
                .orElseThrow();
    }
}
