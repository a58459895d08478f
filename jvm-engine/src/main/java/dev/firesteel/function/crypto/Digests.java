package dev.firesteel.function.crypto;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Digests in lower-case hexadecimal, and CRC-32.
final class Digests {
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.UTF_8);

    private Digests() {}

    @Scalar(name = "md5", signature = "binary -> string")
    static void md5(Text value, Digester digester, Result result) {
        digester.write("MD5", value, result.text());
    }

    @Scalar(
            name = {"sha", "sha1"},
            signature = "binary -> string")
    static void sha1(Text value, Digester digester, Result result) {
        digester.write("SHA-1", value, result.text());
    }

    @Scalar(name = "sha2", signature = "binary, int -> string", nullable = true)
    static void sha2(Text value, int bits, Digester digester, Result result) {
        switch (bits) {
            case 224 -> digester.write("SHA-224", value, result.text());
            case 0, 256 -> digester.write("SHA-256", value, result.text());
            case 384 -> digester.write("SHA-384", value, result.text());
            case 512 -> digester.write("SHA-512", value, result.text());
            default -> result.setNull();
        }
    }

    @Scalar(name = "crc32", signature = "binary -> bigint")
    static long crc32(Text value) {
        CRC32 checksum = new CRC32();
        checksum.update(value.bytes(), value.start(), value.length());
        return checksum.getValue();
    }

    /// Keeps the algorithm that it used last.
    static final class Digester {
        private @Nullable MessageDigest digest;

        Digester(CallSite site) {}

        private void write(String algorithm, Text value, BytesBuilder out) {
            if (digest == null || !digest.getAlgorithm().equals(algorithm)) digest = open(algorithm);
            digest.update(value.bytes(), value.start(), value.length());
            byte[] sum = digest.digest();
            int at = out.extend(2 * sum.length);
            byte[] buffer = out.buffer();
            for (byte next : sum) {
                buffer[at++] = HEX_DIGITS[(next >> 4) & 15];
                buffer[at++] = HEX_DIGITS[next & 15];
            }
        }

        private static MessageDigest open(String algorithm) {
            try {
                return MessageDigest.getInstance(algorithm);
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
