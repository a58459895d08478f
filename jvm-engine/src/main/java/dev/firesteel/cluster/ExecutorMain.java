package dev.firesteel.cluster;

import dev.firesteel.metrics.Profile;
import dev.firesteel.type.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;

/// An executor's JVM. Its first line of input says who it is, and where the driver is. It ends with its input, which
/// its Ray actor holds, or with its connection to the driver.
final class ExecutorMain {
    private ExecutorMain() {}

    static void main() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        if (input.readLine() instanceof String line && Json.parse(line) instanceof Map<?, ?> given) {
            Function<String, String> text = name -> String.valueOf(given.get(name));
            ExecutorNode node = new ExecutorNode(
                    text.apply("id"),
                    text.apply("host"),
                    Integer.parseInt(text.apply("cores")),
                    new Message.Address(
                            Profile.DRIVER, text.apply("driver_host"), Integer.parseInt(text.apply("port"))),
                    text.apply("secret"),
                    Duration.ofMillis(Long.parseLong(text.apply("timeout_millis"))));
            Runtime.getRuntime().addShutdownHook(new Thread(node::close));
            node.join(() -> Thread.ofPlatform().start(() -> System.exit(0)));
            String _ = input.readLine();
        }
        System.exit(0);
    }
}
