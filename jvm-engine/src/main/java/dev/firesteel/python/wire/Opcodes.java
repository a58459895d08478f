package dev.firesteel.python.wire;

/// The instructions of pickle protocol 4 that flat lists of plain values need.
final class Opcodes {
    static final byte PROTOCOL = (byte) 0x80;
    static final byte FRAME = (byte) 0x95;
    static final byte STOP = '.';
    static final byte MARK = '(';
    static final byte LIST = 'l';
    static final byte EMPTY_LIST = ']';
    static final byte APPEND = 'a';
    static final byte APPENDS = 'e';
    static final byte MEMOIZE = (byte) 0x94;
    static final byte RECALL = 'j';
    static final byte NONE = 'N';
    static final byte TRUE = (byte) 0x88;
    static final byte FALSE = (byte) 0x89;
    static final byte UNSIGNED_BYTE = 'K';
    static final byte UNSIGNED_SHORT = 'M';
    static final byte INT = 'J';
    static final byte LONG = (byte) 0x8a;
    static final byte DOUBLE = 'G';
    static final byte SHORT_TEXT = (byte) 0x8c;
    static final byte TEXT = 'X';
    static final byte SHORT_BYTES = 'C';
    static final byte BYTES = 'B';

    private Opcodes() {}
}
