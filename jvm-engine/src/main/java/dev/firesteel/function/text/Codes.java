package dev.firesteel.function.text;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.function.string.Utf8;

/// Characters as numbers, and numbers as characters.
final class Codes {
    private Codes() {}

    /// The code point of the first character, or 0.
    @Scalar(name = "ascii")
    static int firstCode(Text text) {
        if (text.length() == 0) return 0;
        byte first = text.bytes()[text.start()];
        return first >= 0 ? first : text.toString().codePointAt(0);
    }

    @Scalar(name = {"chr", "char"})
    static void character(long code, Result result) {
        if (code >= 0) Utf8.write(result.text(), (int) (code & 0xFF));
    }

    /// Whether the text is all digits, the last of which is the Luhn check digit of the rest.
    @Scalar(name = "luhn_check", nullable = true)
    static boolean luhnCheck(String digits) {
        int sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int digit = Character.digit(digits.charAt(digits.length() - 1 - place), 10);
            if (digit < 0) return false;
            int term = digit << (place & 1);
            sum = (sum + term % 10 + term / 10) % 10;
        }
        return !digits.isEmpty() && sum == 0;
    }
}
