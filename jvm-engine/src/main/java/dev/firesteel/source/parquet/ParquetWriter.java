package dev.firesteel.source.parquet;

import dev.firesteel.config.Format;
import dev.firesteel.config.Options;
import dev.firesteel.source.RowWriter;
import dev.firesteel.type.DataType;
import dev.firesteel.type.StructType;
import dev.firesteel.type.TypeJson;
import dev.firesteel.vector.ArrayVector;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.FlatVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.*;
import org.jspecify.annotations.Nullable;

/// Writes one Parquet file, with statistics, page indexes and page checksums.
final class ParquetWriter implements RowWriter {
    private static final int GROUP_ROWS = 256 * Batch.ROWS;
    private static final Format<Long> GROUP_BYTES = Format.BYTES.where("a size above 0", bytes -> bytes > 0);

    private final OutputStream out;
    private final StructType schema;
    private final StoredSchema stored;
    private final List<Field> fields;
    private final CompressionCodec codec;
    private final long groupBytes;
    private final Optional<String> pandasNote;
    private final Optional<String> arrowNote;
    private final ByteSink body = new ByteSink();
    private final ByteSink compressed = new ByteSink();

    /// The writers of the open row group, in the order of their leaves.
    private final List<ChunkWriter> chunks = new ArrayList<>();

    private final List<RowGroup> groups = new ArrayList<>();
    private final List<Indexes> indexes = new ArrayList<>();
    private long groupRows;
    private long position;

    private record Indexes(ColumnChunk chunk, @Nullable ColumnIndex bounds, OffsetIndex offsets) {}

    ParquetWriter(OutputStream out, StructType schema, CompressionCodec codec, Options options) throws IOException {
        this.out = out;
        this.schema = schema;
        this.codec = codec;
        pandasNote = options.find("firesteel.pandasNote", Format.TEXT);
        arrowNote = options.find("firesteel.arrowNote", Format.TEXT);
        groupBytes = options.find("parquet.block.size", GROUP_BYTES).orElse(128L << 20);
        stored = new StoredSchema(schema, options.settings());
        fields = SchemaParser.parse(stored.elements());
        out.write(Footer.MAGIC);
        position = Footer.MAGIC.length;
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int from = 0; from < batch.size(); from += Batch.ROWS) {
            Batch part = batch.slice(from, Math.min(Batch.ROWS, batch.size() - from));
            Levels rows = Levels.ofRows(part.size());
            for (int column = 0; column < fields.size(); column++) {
                shred(
                        fields.get(column),
                        schema.fields().get(column).type(),
                        part.column(column).flat(),
                        rows,
                        part.size());
            }
            groupRows += part.size();
            long bytes = 0;
            for (ChunkWriter chunk : chunks) bytes += chunk.output().bytes();
            if (groupRows >= GROUP_ROWS || bytes >= groupBytes) flush();
        }
    }

    @Override
    public long bufferedBytes() {
        long bytes = 0;
        for (ChunkWriter chunk : chunks) bytes += chunk.retainedBytes();
        return bytes;
    }

    @Override
    public void flush() throws IOException {
        if (groupRows == 0) return;
        RowGroup group = new RowGroup(new ArrayList<>(), 0, groupRows).setFile_offset(position);
        for (ChunkWriter writer : chunks) {
            writer.finish();
            ColumnMetaData metadata =
                    writer.output().writeTo(out, position, writer.leaf().type(), stored.pathOf(writer.leaf()));
            ColumnChunk chunk = new ColumnChunk(0)
                    .setMeta_data(metadata.setStatistics(writer.bounds().statistics()));
            indexes.add(
                    new Indexes(chunk, writer.bounds().index(), writer.output().offsets()));
            group.addToColumns(chunk);
            group.total_byte_size += metadata.total_uncompressed_size;
            position += metadata.total_compressed_size;
        }
        groups.add(group.setTotal_compressed_size(position - group.file_offset));
        chunks.clear();
        groupRows = 0;
    }

    @Override
    public void finish() throws IOException {
        flush();
        ByteSink tail = new ByteSink();
        for (Indexes index : indexes) {
            int start = tail.size();
            if (index.bounds() == null) continue;
            Util.writeColumnIndex(index.bounds(), tail);
            index.chunk().setColumn_index_offset(position + start).setColumn_index_length(tail.size() - start);
        }
        for (Indexes index : indexes) {
            int start = tail.size();
            Util.writeOffsetIndex(index.offsets(), tail);
            index.chunk().setOffset_index_offset(position + start).setOffset_index_length(tail.size() - start);
        }
        int start = tail.size();
        Util.writeFileMetaData(metadata(), tail);
        int lengthAt = tail.extend(Integer.BYTES);
        LittleEndian.putInt(tail.bytes(), lengthAt, lengthAt - start);
        tail.write(Footer.MAGIC);
        tail.writeTo(out);
    }

    private FileMetaData metadata() {
        long rows = 0;
        for (RowGroup group : groups) rows += group.num_rows;
        FileMetaData metadata =
                new FileMetaData(1, stored.elements(), rows, groups).setCreated_by("firesteel version 1 (build 1)");
        for (SchemaElement element : stored.elements()) {
            if (element.isSetType()) metadata.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
        }
        // Readers take the calendar of old dates from the version of Spark that a file names.
        metadata.addToKey_value_metadata(new KeyValue(Calendars.SPARK_VERSION).setValue("4.1.2"));
        metadata.addToKey_value_metadata(
                new KeyValue(SchemaInference.SPARK_SCHEMA).setValue(TypeJson.write(schema.asNullable())));
        arrowNote.ifPresent(note -> metadata.addToKey_value_metadata(new KeyValue("ARROW:schema").setValue(note)));
        pandasNote.ifPresent(note -> metadata.addToKey_value_metadata(new KeyValue("pandas").setValue(note)));
        return metadata;
    }

    /// Hands the values of a field to the writers of the leaves under it.
    private void shred(Field field, DataType type, FlatVector values, Levels above, int rows) throws IOException {
        Levels levels = above.define(values, field.definition());
        switch (field) {
            case Field.Leaf leaf -> {
                if (leaf.column() == chunks.size())
                    chunks.add(new ChunkWriter(leaf, type, new ChunkOutput(codec, compressed), body));
                chunks.get(leaf.column()).write(levels.present(values), levels, rows);
            }
            case Field.Group group -> {
                List<DataType> types = type.fieldTypes();
                for (int member = 0; member < types.size(); member++) {
                    shred(
                            group.fields().get(member),
                            types.get(member),
                            values.asStructs().fields()[member].flat(),
                            levels,
                            rows);
                }
            }
            case Field.Repeated list -> {
                ArrayVector lists = values.asArrays().packed();
                shred(list.element(), type.elementType(), lists.elements().flat(), levels.expand(lists, list), rows);
            }
        }
    }
}
