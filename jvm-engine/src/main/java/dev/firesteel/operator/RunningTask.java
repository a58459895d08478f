package dev.firesteel.operator;

import dev.firesteel.memory.Reservation;
import dev.firesteel.metrics.Metrics;
import java.util.function.BooleanSupplier;

/// What all the operators of a task have in common while it runs.
///
/// @param stageId unique among the executor's stages
/// @param index the task's place in its stage, which is also the order of its rows
/// @param threads how many of the stage's tasks may run at once
/// @param stopped whether the stage needs no more rows
/// @param totals to which each operator adds its counts, but for rows and time
public record RunningTask(
        QueryContext query,
        int stageId,
        int index,
        int threads,
        int parallelism,
        Reservation.Account share,
        BooleanSupplier stopped,
        Metrics totals,
        Attempt attempt) {}
