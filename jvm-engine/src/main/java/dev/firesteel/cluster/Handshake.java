package dev.firesteel.cluster;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/// Both ends prove that they know the application's secret, without sending it. Until then nothing else is read.
///
/// Each sends a challenge, and then signs the other's together with its own role.
final class Handshake extends ByteToMessageDecoder {
    private static final int BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] challenge = new byte[BYTES];
    private final String secret;
    private final boolean isServer;
    private final Runnable passed;
    private boolean answered;

    Handshake(String secret, boolean isServer, Runnable passed) {
        this.secret = secret;
        this.isServer = isServer;
        this.passed = passed;
        RANDOM.nextBytes(challenge);
    }

    static String newSecret() {
        byte[] secret = new byte[BYTES];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        var _ = context.writeAndFlush(Unpooled.wrappedBuffer(challenge));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws GeneralSecurityException {
        if (in.readableBytes() < BYTES) return;
        byte[] received = ByteBufUtil.getBytes(in.readSlice(BYTES));
        if (!answered) {
            answered = true;
            var _ = context.writeAndFlush(Unpooled.wrappedBuffer(signed(received, isServer)));
        } else if (MessageDigest.isEqual(received, signed(challenge, !isServer))) {
            passed.run();
            context.pipeline().remove(this);
        } else {
            in.skipBytes(in.readableBytes());
            var _ = context.close();
        }
    }

    private byte[] signed(byte[] bytes, boolean byServer) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), mac.getAlgorithm()));
        mac.update((byte) (byServer ? 1 : 0));
        return mac.doFinal(bytes);
    }
}
