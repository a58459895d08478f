package dev.firesteel.source.parquet;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.fs.InputFile;
import dev.firesteel.source.MalformedFileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// The metadata at the end of a file. Queries share it, so nothing may change it.
///
/// @param length how many bytes it takes in the file
record Footer(String path, FileMetaData metadata, List<Field> fields, int length) {
    static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private static final byte[] ENCRYPTED_MAGIC = "PARE".getBytes(StandardCharsets.US_ASCII);
    /// The footer's length and the magic bytes.
    private static final int TRAILER = 8;
    /// Most footers come with the first read.
    private static final int FIRST_READ = 16 << 10;

    static Footer read(String path, InputFile file) throws IOException {
        long size = file.size();
        if (size < MAGIC.length + TRAILER) throw ParquetErrors.badFooter(path, "it has only " + size + " bytes");
        int guess = (int) Math.min(size, FIRST_READ);
        byte[] tail = file.read(size - guess, guess);
        byte[] magic = Arrays.copyOfRange(tail, guess - MAGIC.length, guess);
        if (Arrays.equals(magic, ENCRYPTED_MAGIC)) throw CommonErrors.notImplemented("encrypted files such as " + path);
        if (!Arrays.equals(magic, MAGIC)) {
            boolean started = Arrays.equals(file.read(0, MAGIC.length), MAGIC);
            throw ParquetErrors.badFooter(path, started ? "its end is cut off" : "it is in some other format");
        }
        int length = LittleEndian.getInt(tail, guess - TRAILER);
        if (length < 0 || length > size - TRAILER) throw ParquetErrors.badFooter(path, "its footer is damaged");
        if (length > guess - TRAILER) tail = file.read(size - TRAILER - length, length + TRAILER);
        try {
            FileMetaData metadata =
                    Util.readFileMetaData(new ByteArrayInputStream(tail, tail.length - TRAILER - length, length));
            check(metadata);
            return new Footer(path, metadata, SchemaParser.parse(metadata.schema), length);
        } catch (MalformedFileException e) {
            throw ParquetErrors.badFooter(path, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            throw ParquetErrors.badFooter(path, "its footer is damaged").causedBy(e);
        }
    }

    List<RowGroup> rowGroups() {
        return metadata.row_groups;
    }

    long rows() {
        long rows = 0;
        for (RowGroup group : rowGroups()) rows += group.num_rows;
        return rows;
    }

    /// What the writer noted under a key; empty if it gave the key no value.
    @Nullable
    String note(String key) {
        for (KeyValue note : metadata.isSetKey_value_metadata() ? metadata.key_value_metadata : List.<KeyValue>of()) {
            if (note.key.equals(key)) return note.value == null ? "" : note.value;
        }
        return null;
    }

    /// Whether the writer took a column's minimum and maximum in the order of its logical type.
    boolean ordersByType(Field.Leaf leaf) {
        return metadata.column_orders != null
                && leaf.column() < metadata.column_orders.size()
                && metadata.column_orders.get(leaf.column()).isSetTYPE_ORDER();
    }

    private static void check(FileMetaData metadata) {
        int leaves = 0;
        for (int index = 1; index < metadata.schema.size(); index++) {
            if (metadata.schema.get(index).num_children <= 0) leaves++;
        }
        for (RowGroup group : metadata.row_groups) {
            if (group.num_rows < 0 || group.columns.size() != leaves) {
                throw new MalformedFileException("a row group does not fit its schema");
            }
            for (ColumnChunk chunk : group.columns) {
                if (chunk.meta_data == null || (chunk.file_path != null && !chunk.file_path.isEmpty())) {
                    throw new MalformedFileException("its columns are encrypted or kept in other files");
                }
            }
        }
    }
}
