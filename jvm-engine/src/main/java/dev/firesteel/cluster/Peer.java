package dev.firesteel.cluster;

import dev.firesteel.scheduler.Serialization;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.FileRegion;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/// One end of a connection over which both ends ask and answer. It closes when the other has been silent for too long,
/// so no answer is awaited for ever.
///
/// A frame is its length, its [Kind], the number of the request, and a body.
final class Peer extends SimpleChannelInboundHandler<ByteBuf> {
    private static final int HEADER_BYTES = 1 + Long.BYTES;

    private enum Kind {
        REQUEST,
        ANSWER,
        BYTES,
        REFUSAL,
        PING
    }

    /// Is called on the network's thread, in the order of the requests, so it must not wait.
    @FunctionalInterface
    interface Responder {
        /// Gives an object, a `byte[]` or a `FileRegion`.
        CompletableFuture<?> respond(Peer from, Message request);
    }

    private final Responder responder;
    private final Map<Long, CompletableFuture<Object>> awaited = new ConcurrentHashMap<>();
    private final AtomicLong requests = new AtomicLong();
    private final CompletableFuture<Channel> open = new CompletableFuture<>();
    private final CompletableFuture<Peer> closed = new CompletableFuture<>();

    Peer(Responder responder) {
        this.responder = responder;
    }

    /// The other end has proved itself.
    void opened(Channel channel) {
        open.complete(channel);
    }

    /// Requests that are made once the connection is open arrive in order.
    <T> CompletableFuture<T> ask(Message request, Class<T> answer) {
        long number = requests.getAndIncrement();
        CompletableFuture<Object> future = new CompletableFuture<>();
        awaited.put(number, future);
        byte[] body = Serialization.write(request);
        var _ = open.thenAccept(channel -> send(channel, Kind.REQUEST, number, body));
        if (closed.isDone()) close();
        return future.thenApply(answer::cast);
    }

    void tell(Message request) {
        var _ = ask(request, Object.class);
    }

    CompletableFuture<Peer> closed() {
        return closed;
    }

    void close() {
        closed.complete(this);
        var _ = open.thenAccept(channel -> {
            var _ = channel.close();
        });
        for (Long number : awaited.keySet()) fail(number, "the connection has ended");
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
        Kind kind = Kind.values()[frame.readByte()];
        long number = frame.readLong();
        byte[] body = ByteBufUtil.getBytes(frame);
        switch (kind) {
            case REQUEST -> answer(context.channel(), number, (Message) Serialization.read(body));
            case ANSWER, BYTES -> {
                Object answer = kind == Kind.BYTES ? body : Serialization.read(body);
                if (awaited.remove(number) instanceof CompletableFuture<Object> future) future.complete(answer);
            }
            case REFUSAL -> fail(number, new String(body, StandardCharsets.UTF_8));
            case PING -> {}
        }
    }

    private void answer(Channel channel, long number, Message request) {
        var _ = CompletableFuture.completedFuture(request)
                .thenCompose(asked -> responder.respond(this, asked))
                .thenAccept(answer -> {
                    switch (answer) {
                        // Both writes at once, or another frame could come between them.
                        case FileRegion region ->
                            channel.eventLoop().execute(() -> {
                                var _ = channel.write(header(Kind.BYTES, number, (int) region.count()));
                                var _ = channel.writeAndFlush(region);
                            });
                        case byte[] bytes -> send(channel, Kind.BYTES, number, bytes);
                        default -> send(channel, Kind.ANSWER, number, Serialization.write(answer));
                    }
                })
                .exceptionally(failure -> {
                    send(
                            channel,
                            Kind.REFUSAL,
                            number,
                            String.valueOf(failure.getCause()).getBytes(StandardCharsets.UTF_8));
                    return null;
                });
    }

    private static void send(Channel channel, Kind kind, long number, byte[] body) {
        var _ = channel.writeAndFlush(
                Unpooled.wrappedBuffer(header(kind, number, body.length), Unpooled.wrappedBuffer(body)));
    }

    @SuppressWarnings("EnumOrdinal") // both ends run the same version
    private static ByteBuf header(Kind kind, long number, int length) {
        return Unpooled.buffer(Integer.BYTES + HEADER_BYTES)
                .writeInt(HEADER_BYTES + length)
                .writeByte(kind.ordinal())
                .writeLong(number);
    }

    private void fail(long number, String reason) {
        if (awaited.remove(number) instanceof CompletableFuture<Object> future)
            future.completeExceptionally(new IOException(reason));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (!(event instanceof IdleStateEvent idle)) return;
        if (idle.state() == IdleState.READER_IDLE) {
            var _ = context.close();
        } else if (open.isDone()) {
            send(context.channel(), Kind.PING, 0, new byte[0]);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (!(failure instanceof IOException))
            System.getLogger("firesteel").log(System.Logger.Level.WARNING, "Closing a connection", failure);
        var _ = context.close();
    }
}
