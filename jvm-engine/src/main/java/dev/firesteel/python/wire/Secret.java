package dev.firesteel.python.wire;

import java.security.SecureRandom;
import java.util.HexFormat;

/// A random word that the other end of a socket must know.
public final class Secret {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secret() {}

    public static String create() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
