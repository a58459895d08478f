package dev.firesteel.api.gateway;

import dev.firesteel.api.LargeStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import py4j.Gateway;
import py4j.GatewayConnection;

/// Serves Py4J on a loopback port to clients that know the secret, with a thread for each connection.
///
/// Py4J's own server can neither set `TCP_NODELAY`, without which replies of 10-60 kB stall for 44 ms, nor give its
/// threads the stack that deep plans need.
final class Py4jListener implements AutoCloseable {
    private static final Logger PY4J_LOG = Logger.getLogger("py4j");

    private final ServerSocket server;
    private final Gateway gateway;
    private final String secret;

    Py4jListener(Object entryPoint, String secret) {
        PY4J_LOG.setLevel(Level.OFF);
        this.secret = secret;
        try {
            server = new ServerSocket(0, 0, InetAddress.ofLiteral("127.0.0.1"));
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot listen on 127.0.0.1", failure);
        }
        gateway = new Gateway(entryPoint);
        gateway.startup();
        Thread.ofPlatform().name("gateway-listener").daemon().start(this::acceptUntilClosed);
    }

    int port() {
        return server.getLocalPort();
    }

    private void acceptUntilClosed() {
        while (!server.isClosed()) {
            try {
                Socket socket = server.accept();
                socket.setTcpNoDelay(true);
                LargeStack.thread("gateway", new GatewayConnection(gateway, socket, secret, null, List.of()))
                        .start();
            } catch (IOException _) {
                // Either the listener was closed, or one client hung up early and the next may still come.
            }
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
