package dev.firesteel.error;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Tells the user, once, of something that does not stop the program.
public final class Warnings {
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private Warnings() {}

    public static void say(String sentence) {
        if (SAID.add(sentence)) System.err.println("firesteel: warning: " + sentence);
    }
}
