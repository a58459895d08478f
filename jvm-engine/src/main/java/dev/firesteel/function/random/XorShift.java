package dev.firesteel.function.random;

import dev.firesteel.function.hash.Murmur3;
import dev.firesteel.function.loop.CallSite;
import java.util.Random;

/// The generator behind `rand`, sampling and splits: a 64-bit xorshift whose seed is hashed first. It extends `Random`
/// to get the same doubles, bounded integers and Gaussians from the same bits.
public final class XorShift extends Random {
    private static final long serialVersionUID = 1;
    /// The seed of MurmurHash3 for arrays of bytes.
    private static final int HASH_SEED = 0x3C074A61;

    private long state;

    /// For a call whose last argument is a literal seed.
    public XorShift(CallSite site) {
        this(RandomFunctions.seedOf(site));
    }

    public XorShift(long seed) {
        super(seed);
        long bytes = Long.reverseBytes(seed);
        int low = Murmur3.hashWords((int) bytes, (int) (bytes >>> 32), HASH_SEED);
        int high = Murmur3.hashWords((int) bytes, (int) (bytes >>> 32), low);
        state = ((long) high << 32) | Integer.toUnsignedLong(low);
    }

    @Override
    protected int next(int bits) {
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return (int) (state & ((1L << bits) - 1));
    }
}
