package dev.firesteel.ui.web;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.ui.model.AppState;
import dev.firesteel.ui.model.Applications;
import dev.firesteel.ui.model.Records;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Serves the pages, the data behind them and Spark's REST API.
public final class WebServer implements AutoCloseable {
    private static final int LAST_PORT = 65_535;
    private static final Pattern ASSET = Pattern.compile("(?:pages/)?[a-z]+\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private record Reply(int status, String type, byte[] body) {
        Reply(int status, String type, String text) {
            this(status, type, text.getBytes(StandardCharsets.UTF_8));
        }

        static Reply json(Object value) {
            return new Reply(200, "application/json", Records.write(value));
        }
    }

    private final HttpServer server;
    private final Applications applications;
    private final boolean cancels;
    private final String host;
    private final Gate gate;

    private WebServer(HttpServer server, InetAddress address, Applications applications, Settings settings) {
        this.server = server;
        this.applications = applications;
        cancels = settings.get(Keys.UI_CANCELS);
        String given = address.isAnyLocalAddress() ? "localhost" : settings.get(Keys.UI_ADDRESS);
        host = given.contains(":") && !given.startsWith("[") ? "[" + given + "]" : given;
        gate = Gate.of(settings, host, address.isLoopbackAddress());
    }

    /// Listens on a port or, if that is taken, on the next free one. Port 0 stands for any.
    public static WebServer start(Applications applications, Settings settings, ThreadFactory threads)
            throws IOException {
        // Else the headers and the body of a reply wait for each other, 40 ms each time.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        InetAddress address = InetAddress.getByName(settings.get(Keys.UI_ADDRESS));
        HttpServer server = HttpServer.create();
        int first = settings.get(Keys.UI_PORT);
        int last = Math.min(LAST_PORT, first + Math.clamp(settings.get(Keys.PORT_RETRIES), 0, LAST_PORT));
        for (int port = first; ; port++) {
            try {
                server.bind(new InetSocketAddress(address, port), 0);
                break;
            } catch (BindException taken) {
                if (port < last) continue;
                server.stop(0);
                throw new IOException(
                        "no port from %d to %d is free on %s".formatted(first, last, address.getHostAddress()), taken);
            }
        }
        WebServer web = new WebServer(server, address, applications, settings);
        server.createContext("/", web::handle);
        server.setExecutor(Executors.newCachedThreadPool(threads));
        server.start();
        return web;
    }

    public String url() {
        return "http://" + host + ":" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply;
            try {
                reply = answer(exchange);
            } catch (Refusal refusal) {
                reply = new Reply(refusal.status, "text/plain", refusal.getMessage() + "\n");
            } catch (RuntimeException failure) {
                reply = new Reply(500, "text/plain", "The request failed: " + failure + "\n");
            }
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.type + "; charset=utf-8");
            headers.set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cache-Control", "no-store");
            boolean bare = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(reply.status, bare ? -1 : reply.body.length);
            if (!bare) exchange.getResponseBody().write(reply.body);
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        gate.checkHost(exchange.getRequestHeaders());
        Request request = Request.of(exchange.getRequestURI());
        List<String> path = request.path();
        boolean isData = path.size() > 1 && path.getFirst().equals("data");
        if (isData && request.after(2).route().equals("jobs/#/cancel"))
            return cancel(exchange, state(path.get(1)), request.after(2));
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) throw new Refusal(405, "This takes a GET.");
        if (isData) return Reply.json(new PageData(state(path.get(1)), cancels).answer(request.after(2)));
        if (path.size() > 2 && path.subList(0, 2).equals(List.of("api", "v1")))
            return Reply.json(RestApi.answer(applications, request.after(2)));
        return asset(path.isEmpty() ? "index.html" : String.join("/", path), request);
    }

    private Reply cancel(HttpExchange exchange, AppState state, Request request) {
        if (!exchange.getRequestMethod().equals("POST")) throw new Refusal(405, "Cancelling takes a POST.");
        Gate.checkOrigin(exchange.getRequestHeaders());
        if (!cancels) throw new Refusal(403, "\"" + Keys.UI_CANCELS.key() + "\" is off.");
        return Reply.json(
                Map.of("cancelled", applications.cancel(request.job(state).id())));
    }

    private AppState state(String id) {
        return RestApi.application(applications, id);
    }

    private static Reply asset(String name, Request request) throws IOException {
        Matcher asset = ASSET.matcher(name);
        if (!asset.matches()) throw request.unknown();
        try (InputStream content = WebServer.class.getResourceAsStream(name)) {
            if (content == null) throw request.unknown();
            return new Reply(200, Objects.requireNonNull(TYPES.get(asset.group(1))), content.readAllBytes());
        }
    }
}
