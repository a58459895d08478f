package dev.firesteel.function.crypto;

import dev.firesteel.error.ErrorClass;
import dev.firesteel.expression.Call;
import dev.firesteel.expression.Expression;
import dev.firesteel.expression.Literal;
import dev.firesteel.function.Binder;
import dev.firesteel.function.Invocation;
import dev.firesteel.function.Scalar;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.function.loop.Result;
import dev.firesteel.function.loop.Text;
import dev.firesteel.type.Atomic;
import dev.firesteel.vector.BytesBuilder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/// AES. A ciphertext starts with its initialization vector, if its mode has one, and under GCM ends with its tag.
final class Aes {
    private static final ErrorClass KEY_LENGTH =
            invalid("AES_KEY_LENGTH", "An AES key has 16, 24 or 32 bytes, not {actualLength}.");
    private static final ErrorClass VECTOR_LENGTH =
            invalid("AES_IV_LENGTH", "The initialization vector of {mode} has {expected} bytes, not {actualLength}.");
    private static final ErrorClass FAILED = invalid(
            "AES_CRYPTO_ERROR",
            "AES failed: {detailMessage}. Check the key and the mode, or call try_aes_decrypt to get NULL for such rows.");
    private static final ErrorClass MODE = unsupported(
            "AES_MODE", "AES runs as ECB or CBC with PKCS padding, or as GCM with NONE; not as {mode} with {padding}.");
    private static final ErrorClass NO_VECTOR = unsupported("AES_MODE_IV", "{mode} takes no initialization vector.");
    private static final ErrorClass NO_EXTRA_DATA = unsupported("AES_MODE_AAD", "{mode} takes no authenticated data.");

    private static final int TAG_BITS = 128;
    private static final Literal NO_BYTES = new Literal(new byte[0], Atomic.BINARY);

    private enum Mode {
        ECB("PKCS", 0),
        CBC("PKCS", 16),
        GCM("NONE", 12);

        private final String padding;
        private final int vectorLength;

        Mode(String padding, int vectorLength) {
            this.padding = padding;
            this.vectorLength = vectorLength;
        }

        static Mode of(String name, String padding) {
            for (Mode mode : values()) {
                boolean suits = padding.equalsIgnoreCase("DEFAULT") || padding.equalsIgnoreCase(mode.padding);
                if (suits && name.equalsIgnoreCase(mode.name())) return mode;
            }
            throw MODE.with("mode", name, "padding", padding);
        }
    }

    private Aes() {}

    @Binder(name = "aes_encrypt")
    static Expression bindEncrypt(Invocation call) {
        return call.withDefaults(2, Literal.of("GCM"), Literal.of("DEFAULT"), NO_BYTES, NO_BYTES)
                .overload();
    }

    @Binder(name = {"aes_decrypt", "try_aes_decrypt"})
    static Expression bindDecrypt(Invocation call) {
        Call decrypted = call.withDefaults(2, Literal.of("GCM"), Literal.of("DEFAULT"), NO_BYTES)
                .method(
                        "$aes_decrypt",
                        Atomic.BINARY,
                        List.of(Atomic.BINARY, Atomic.BINARY, Atomic.STRING, Atomic.STRING, Atomic.BINARY));
        if (call.name().equals("aes_decrypt")) return decrypted;
        return call.kernel(decrypted.kernel().orNull(), Atomic.BINARY, true, decrypted.children());
    }

    /// Each row gets a random vector unless one is given. Spark still counts the function as deterministic, and lets it
    /// stand wherever others may.
    @Scalar(
            name = "aes_encrypt",
            signature = "binary, binary, string, string, binary, binary -> binary",
            canFail = true,
            nullable = true)
    static void encrypt(
            Text plain,
            byte[] key,
            String modeName,
            String padding,
            byte[] given,
            Text extra,
            Ciphers ciphers,
            Result result) {
        Mode mode = check(key, modeName, padding);
        if (given.length > 0 && mode == Mode.ECB) throw NO_VECTOR.with("mode", mode);
        if (given.length > 0 && given.length != mode.vectorLength) {
            throw VECTOR_LENGTH.with("mode", mode, "expected", mode.vectorLength, "actualLength", given.length);
        }
        if (extra.length() > 0 && mode != Mode.GCM) throw NO_EXTRA_DATA.with("mode", mode);
        byte[] vector = given.length > 0 ? given : ciphers.randomBytes(mode.vectorLength);
        // A GCM cipher refuses the vector that it encrypted with last.
        if (given.length > 0) ciphers.byMode.remove(Mode.GCM);
        result.text().write(vector, 0, vector.length);
        ciphers.run(Cipher.ENCRYPT_MODE, mode, key, vector, extra, plain, result.text());
    }

    @Scalar(name = "$aes_decrypt", canFail = true, nullable = true)
    static void decrypt(
            Text sealed, byte[] key, String modeName, String padding, Text extra, Ciphers ciphers, Result result) {
        Mode mode = check(key, modeName, padding);
        if (sealed.length() < mode.vectorLength) throw FAILED.with("detailMessage", "the input is too short");
        int bodyStart = sealed.start() + mode.vectorLength;
        byte[] vector = Arrays.copyOfRange(sealed.bytes(), sealed.start(), bodyStart);
        ciphers.run(
                Cipher.DECRYPT_MODE, mode, key, vector, extra, sealed.narrow(bodyStart, sealed.end()), result.text());
    }

    private static Mode check(byte[] key, String modeName, String padding) {
        if (key.length != 16 && key.length != 24 && key.length != 32) throw KEY_LENGTH.with("actualLength", key.length);
        return Mode.of(modeName, padding);
    }

    private static ErrorClass invalid(String name, String template) {
        return new ErrorClass("INVALID_PARAMETER_VALUE." + name, "22023", ErrorClass.Kind.RUNTIME, template);
    }

    private static ErrorClass unsupported(String name, String template) {
        return new ErrorClass("UNSUPPORTED_FEATURE." + name, "0A000", ErrorClass.Kind.RUNTIME, template);
    }

    /// One thread's ciphers, which are dear to look up and keep the schedule of their last key.
    static final class Ciphers {
        private final Map<Mode, Cipher> byMode = new EnumMap<>(Mode.class);
        private final SecureRandom random = new SecureRandom();

        Ciphers(CallSite site) {}

        private byte[] randomBytes(int count) {
            byte[] bytes = new byte[count];
            random.nextBytes(bytes);
            return bytes;
        }

        private void run(
                int direction, Mode mode, byte[] key, byte[] vector, Text extra, Text input, BytesBuilder out) {
            AlgorithmParameterSpec parameters = switch (mode) {
                case ECB -> null;
                case CBC -> new IvParameterSpec(vector);
                case GCM -> new GCMParameterSpec(TAG_BITS, vector);
            };
            try {
                Cipher cipher = byMode.get(mode);
                if (cipher == null) {
                    cipher = Cipher.getInstance("AES/" + mode + (mode == Mode.GCM ? "/NoPadding" : "/PKCS5Padding"));
                    byMode.put(mode, cipher);
                }
                cipher.init(direction, new SecretKeySpec(key, "AES"), parameters);
                if (extra.length() > 0) cipher.updateAAD(extra.bytes(), extra.start(), extra.length());
                byte[] output = cipher.doFinal(input.bytes(), input.start(), input.length());
                out.write(output, 0, output.length);
            } catch (GeneralSecurityException | UnsupportedOperationException | IllegalStateException e) {
                throw FAILED.with("detailMessage", e.getMessage());
            }
        }
    }
}
