package dev.firesteel.cluster;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/// A process's port, and its connections to the others.
final class Network implements AutoCloseable {
    private static final int PINGS_PER_TIMEOUT = 5;

    private final EventLoopGroup threads = new MultiThreadIoEventLoopGroup(
            Math.ceilDiv(Runtime.getRuntime().availableProcessors(), 4),
            new DefaultThreadFactory("network", true),
            NioIoHandler.newFactory());
    private final Map<Message.Address, Peer> peers = new ConcurrentHashMap<>();
    private final Set<Message.Address> gone = ConcurrentHashMap.newKeySet();
    private final String secret;
    private final int timeoutMillis;
    private final Peer.Responder responder;
    private final Message.Address address;

    Network(String id, String host, String secret, Duration timeout, Peer.Responder responder) {
        this.secret = secret;
        this.responder = responder;
        timeoutMillis = Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE);
        InetSocketAddress bound = (InetSocketAddress) new ServerBootstrap()
                .group(threads)
                .channel(NioServerSocketChannel.class)
                .childHandler(pipeline(true, () -> new Peer(responder)))
                .bind(host, 0)
                .syncUninterruptibly()
                .channel()
                .localAddress();
        address = new Message.Address(id, host, bound.getPort());
    }

    Message.Address address() {
        return address;
    }

    /// The connection to a process. It is made anew if it has ended, unless the process is known to be gone.
    Peer to(Message.Address other) {
        return peers.compute(
                other, (_, known) -> known != null && !known.closed().isDone() ? known : connect(other));
    }

    /// Fails what is being asked of a process, now and later.
    void forget(Message.Address other) {
        gone.add(other);
        if (peers.remove(other) instanceof Peer peer) peer.close();
    }

    private Peer connect(Message.Address other) {
        Peer peer = new Peer(responder);
        if (gone.contains(other)) {
            peer.close();
            return peer;
        }
        var _ = new Bootstrap()
                .group(threads)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis)
                .handler(pipeline(false, () -> peer))
                .connect(other.host(), other.port())
                .addListener(attempt -> {
                    if (!attempt.isSuccess()) peer.close();
                });
        return peer;
    }

    private ChannelInitializer<SocketChannel> pipeline(boolean isServer, Supplier<Peer> ends) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                Peer peer = ends.get();
                channel.pipeline()
                        .addLast(
                                new IdleStateHandler(
                                        timeoutMillis,
                                        Math.ceilDiv(timeoutMillis, PINGS_PER_TIMEOUT),
                                        0,
                                        TimeUnit.MILLISECONDS),
                                new Handshake(secret, isServer, () -> peer.opened(channel)),
                                new LengthFieldBasedFrameDecoder(Integer.MAX_VALUE, 0, Integer.BYTES, 0, Integer.BYTES),
                                peer);
            }
        };
    }

    @Override
    public void close() {
        var _ = threads.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }
}
