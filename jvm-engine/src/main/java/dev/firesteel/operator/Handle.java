package dev.firesteel.operator;

/// Names something that an earlier stage left in the [QueryContext], so that a plan need not hold it.
///
/// @param <T> the kind of thing
@SuppressWarnings("UnusedTypeParameter")
public record Handle<T>(int id) {}
