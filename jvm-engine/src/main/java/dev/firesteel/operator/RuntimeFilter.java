package dev.firesteel.operator;

import dev.firesteel.expression.Attribute;

/// The keys of a join's build side, as a test for a column of the probe side. A null never passes, and a value that
/// is not among the keys seldom does.
public record RuntimeFilter(Attribute column, KeyFilter keys) {}
