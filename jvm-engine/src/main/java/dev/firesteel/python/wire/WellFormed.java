package dev.firesteel.python.wire;

import dev.firesteel.vector.BytesBuilder;
import dev.firesteel.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// A string may hold any bytes, such as those cast from binary, but Python accepts only UTF-8.
final class WellFormed {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;

    private WellFormed() {}

    /// The same strings, with U+FFFD for each malformed sequence, as `show` prints them.
    static BytesVector text(BytesVector strings) {
        int row = 0;
        while (row < strings.size()
                && (isAscii(strings, row) || strings.getString(row).indexOf('\uFFFD') < 0)) row++;
        if (row == strings.size()) return strings;
        BytesBuilder repaired = new BytesBuilder(strings.size());
        for (row = 0; row < strings.size(); row++) repaired.append(strings.getString(row));
        return repaired.build().withValidity(strings.validity());
    }

    private static boolean isAscii(BytesVector strings, int row) {
        byte[] bytes = strings.bytes();
        int at = strings.starts()[row];
        int end = strings.ends()[row];
        long seen = 0;
        if (end - at < 8) {
            while (at < end) seen |= bytes[at++];
        } else {
            for (; at < end - 8; at += 8) seen |= (long) WORDS.get(bytes, at);
            seen |= (long) WORDS.get(bytes, end - 8);
        }
        return (seen & HIGH_BITS) == 0;
    }
}
