package dev.firesteel.function.hash;

import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/// XXH64. Single words, which the library could hash only from an array, are hashed here.
final class XxHash64 extends RowHash {
    static final XxHash64 INSTANCE = new XxHash64();

    private static final XXHash64 LIBRARY = XXHashFactory.fastestJavaInstance().hash64();
    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_3 = 0x165667B19E3779F9L;
    private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;

    private XxHash64() {}

    @Override
    long ofInt(int value, long seed) {
        return finish(Long.rotateLeft((seed + PRIME_5 + 4) ^ (Integer.toUnsignedLong(value) * PRIME_1), 23) * PRIME_2
                + PRIME_3);
    }

    @Override
    long ofLong(long value, long seed) {
        long lane = Long.rotateLeft(value * PRIME_2, 31) * PRIME_1;
        return finish(Long.rotateLeft((seed + PRIME_5 + 8) ^ lane, 27) * PRIME_1 + PRIME_4);
    }

    @Override
    long ofBytes(byte[] bytes, int from, int to, long seed) {
        return LIBRARY.hash(bytes, from, to - from, seed);
    }

    private static long finish(long mixed) {
        long hash = (mixed ^ (mixed >>> 33)) * PRIME_2;
        hash = (hash ^ (hash >>> 29)) * PRIME_3;
        return hash ^ (hash >>> 32);
    }
}
