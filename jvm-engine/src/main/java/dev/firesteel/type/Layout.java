package dev.firesteel.type;

/// How a type's values lie in memory. There are only four ways, so most of the engine has four cases, not twenty.
public enum Layout {
    /// One 64-bit word: a whole number, 0 or 1, an unscaled decimal, or the bits of a double (for FLOAT too).
    WORD,
    BYTES,
    /// A run of elements. A map is an array of (key, value) structs.
    ARRAY,
    STRUCT
}
