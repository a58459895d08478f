package dev.firesteel.api.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/// The JVM of one Python process.
///
/// Standard input is one end of a socket pair, the *lifeline*. Python sends the secret over it and gets the port back,
/// so neither shows in the process list or mixes with what the JVM prints. Nothing more is sent: the lifeline ends when
/// Python closes it or dies, however it dies, and the JVM ends with it.
final class DriverMain {
    private static final int SECRET_LENGTH = 64;

    private DriverMain() {}

    static void main() throws IOException {
        String secret = new String(System.in.readNBytes(SECRET_LENGTH), US_ASCII);
        if (secret.length() < SECRET_LENGTH) return;
        try (var listener = new Py4jListener(new Engine(), secret)) {
            new FileOutputStream(FileDescriptor.in).write((listener.port() + "\n").getBytes(US_ASCII));
            System.in.read();
        } catch (IOException _) {
            // Python died before it read the port: nobody is left to tell.
        }
        System.exit(0);
    }
}
