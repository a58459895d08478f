package dev.firesteel.operator;

import dev.firesteel.metrics.Metrics;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/// One try at a task. On a cluster a task may run several times, even at once, and only one try counts.
///
/// @param number 0 for the first
/// @param name unique in its query; empty where a task runs only once
/// @param operators the counts of each node of the plan
/// @param effects takes what Python has added to accumulators
public record Attempt(int number, String name, IntFunction<Metrics> operators, Consumer<byte[]> effects) {}
