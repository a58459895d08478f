package dev.firesteel.function.loop;

import dev.firesteel.function.Scalar;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// What the index knows of one [Scalar] method.
///
/// @param loopClass the name of its generated [Loop]
/// @param stateful whether it has views or state that may depend on the session's settings
/// @param wide the hidden name of its twin for wide decimals, or empty
public record ScalarMethod(
        String loopClass,
        Scalar.Mode mode,
        boolean canFail,
        boolean lenient,
        boolean nullable,
        boolean deterministic,
        boolean stateful,
        String wide) {
    private static final Map<String, java.lang.reflect.Constructor<?>> CONSTRUCTORS = new ConcurrentHashMap<>();

    public boolean appliesTo(boolean ansi) {
        return mode == Scalar.Mode.ANY || (mode == Scalar.Mode.ANSI) == ansi;
    }

    ScalarMethod infallible() {
        return new ScalarMethod(loopClass, mode, false, false, nullable, deterministic, stateful, wide);
    }

    Loop newLoop(CallSite site) {
        try {
            var constructor = CONSTRUCTORS.get(loopClass);
            if (constructor == null) {
                constructor = Class.forName(loopClass).getConstructor(CallSite.class);
                CONSTRUCTORS.put(loopClass, constructor);
            }
            return (Loop) constructor.newInstance(site);
        } catch (ReflectiveOperationException e) {
            throw FunctionIndex.unwrap(e);
        }
    }
}
