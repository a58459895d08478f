package dev.firesteel.function.loop;

import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.FlatVector;
import java.nio.charset.StandardCharsets;

/// A string or binary value: `bytes()[start() .. end())`.
public final class Text extends Argument {
    private byte[] bytes = {};
    private int[] starts = {};
    private int[] ends = {};
    private int start;
    private int end;

    public Text(CallSite site) {}

    @Override
    public void bind(FlatVector values) {
        BytesVector vector = (BytesVector) values;
        bytes = vector.bytes();
        starts = vector.starts();
        ends = vector.ends();
    }

    @Override
    public void seek(int row) {
        start = starts[row];
        end = ends[row];
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /// In bytes.
    public int length() {
        return end - start;
    }

    /// Shrinks this view to `bytes()[from .. to)`, so that a method can return part of its argument.
    public Text narrow(int from, int to) {
        start = from;
        end = to;
        return this;
    }

    /// Whether a byte is a space or a control character, which casts ignore around a value.
    public static boolean isSpace(byte character) {
        return (character >= 0 && character <= ' ') || character == 0x7F;
    }

    /// Narrows this view to what lies between [#isSpace] bytes.
    public Text trimSpace() {
        while (start < end && isSpace(bytes[start])) start++;
        while (start < end && isSpace(bytes[end - 1])) end--;
        return this;
    }

    /// Whether this is a word of lower-case ASCII, in any case.
    public boolean isWord(String word) {
        if (length() != word.length()) return false;
        for (int at = 0; at < word.length(); at++) {
            if (Character.toLowerCase(bytes[start + at]) != word.charAt(at)) return false;
        }
        return true;
    }

    @Override
    public String toString() {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }
}
