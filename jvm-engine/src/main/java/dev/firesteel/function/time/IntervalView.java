package dev.firesteel.function.time;

import dev.firesteel.function.loop.Argument;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.type.CalendarInterval;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;

/// A view of a calendar interval argument.
public final class IntervalView extends Argument {
    private Vector[] fields = {};
    private int row;

    public IntervalView(CallSite site) {}

    @Override
    public void bind(FlatVector values) {
        fields = values.asStructs().fields();
    }

    @Override
    public void seek(int next) {
        row = next;
    }

    public CalendarInterval get() {
        return new CalendarInterval((int) field(0), (int) field(1), field(2));
    }

    private long field(int index) {
        return fields[index].asWords().get(row);
    }
}
