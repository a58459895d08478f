package dev.firesteel.source.delta;

import dev.firesteel.fs.FilePaths;
import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/// The rows of a file that are deleted.
///
/// @param place the path of the file that holds them or, if `inline`, their Z85 text
public record DeletionVector(String place, boolean inline, long offset, int size) {
    private static final String Z85 =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    private static final int MAGIC = 1_681_511_377;
    private static final int UUID_LENGTH = 20;

    /// That of an `add` or a `remove`, if it has one.
    public static @Nullable DeletionVector of(String table, Action file) {
        Action vector = file.part("deletionVector");
        String text = vector.text("pathOrInlineDv");
        if (text.isEmpty()) return null;
        String kind = vector.text("storageType");
        String place = kind.equals("i") ? text : kind.equals("p") ? Action.resolve(table, text) : named(table, text);
        return new DeletionVector(place, kind.equals("i"), vector.number("offset"), (int) vector.number("sizeInBytes"));
    }

    private static String named(String table, String text) {
        int split = text.length() - UUID_LENGTH;
        ByteBuffer id = decode(text.substring(split));
        return FilePaths.child(
                table,
                (split == 0 ? "" : text.substring(0, split) + "/") + "deletion_vector_"
                        + new UUID(id.getLong(0), id.getLong(8)) + ".bin");
    }

    @SuppressWarnings("ByteBufferBackingArray") // it is allocated here
    LongPredicate read() throws IOException {
        DataInputStream in = new DataInputStream(
                new ByteArrayInputStream(inline ? decode(place).array() : stored()));
        if (Integer.reverseBytes(in.readInt()) != MAGIC)
            throw new IOException("its deletion vector is in an unknown form");
        Roaring64NavigableMap rows = new Roaring64NavigableMap();
        rows.deserializePortable(in);
        return rows::contains;
    }

    /// In a file, the bytes stand between their length and their checksum.
    private byte[] stored() throws IOException {
        try (InputFile file = FileSystems.of(place).open(place)) {
            byte[] bytes = file.read(offset + Integer.BYTES, size + Integer.BYTES);
            CRC32 checksum = new CRC32();
            checksum.update(bytes, 0, size);
            if ((int) checksum.getValue() != ByteBuffer.wrap(bytes).getInt(size))
                throw new IOException("its deletion vector " + place + " is damaged");
            return bytes;
        }
    }

    private static ByteBuffer decode(String text) {
        ByteBuffer bytes = ByteBuffer.allocate(text.length() / 5 * 4);
        for (int at = 0; at + 5 <= text.length(); at += 5)
            bytes.putInt(
                    text.substring(at, at + 5).chars().map(Z85::indexOf).reduce(0, (word, digit) -> 85 * word + digit));
        return bytes;
    }
}
