package dev.firesteel.source.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.*;

/// The compressed pages of one column chunk, kept until their row group is written.
final class ChunkOutput {
    private final CompressionCodec codec;
    private final ByteSink compressed;
    private final Deque<byte[]> pages = new ArrayDeque<>();
    private final List<PageLocation> locations = new ArrayList<>();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
    private long dataBytes;
    private int dictionaryBytes;
    private long uncompressedBytes;
    private long slots;
    private long rows;

    /// @param compressed scratch space
    ChunkOutput(CompressionCodec codec, ByteSink compressed) {
        this.codec = codec;
        this.compressed = compressed;
    }

    long bytes() {
        return dataBytes + dictionaryBytes;
    }

    boolean isEmpty() {
        return pages.isEmpty();
    }

    void addData(ByteSink body, Encoding encoding, int pageSlots, int pageRows) throws IOException {
        DataPageHeader details = new DataPageHeader(pageSlots, encoding, Encoding.RLE, Encoding.RLE);
        byte[] page = page(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(details), body);
        pages.addLast(page);
        locations.add(new PageLocation(dataBytes, page.length, rows));
        encodings.add(encoding);
        dataBytes += page.length;
        slots += pageSlots;
        rows += pageRows;
    }

    void addDictionary(ByteSink body, int entries) throws IOException {
        DictionaryPageHeader details = new DictionaryPageHeader(entries, Encoding.PLAIN);
        pages.addFirst(
                page(new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(details), body));
        dictionaryBytes = pages.getFirst().length;
    }

    /// Writes the pages, which begin at `position` in the file, and describes them.
    ColumnMetaData writeTo(OutputStream out, long position, Type type, List<String> path) throws IOException {
        for (byte[] page : pages) out.write(page);
        for (PageLocation location : locations) location.offset += position + dictionaryBytes;
        ColumnMetaData metadata = new ColumnMetaData(
                type,
                List.copyOf(encodings),
                path,
                codec,
                slots,
                uncompressedBytes,
                bytes(),
                position + dictionaryBytes);
        return dictionaryBytes == 0 ? metadata : metadata.setDictionary_page_offset(position);
    }

    /// Where [#writeTo] put the data pages.
    OffsetIndex offsets() {
        return new OffsetIndex(locations);
    }

    private byte[] page(PageHeader header, ByteSink body) throws IOException {
        compressed.clear();
        Codecs.compress(codec, body, compressed);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.bytes(), 0, compressed.size());
        header.setUncompressed_page_size(body.size())
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue());
        ByteSink head = new ByteSink();
        Util.writePageHeader(header, head);
        uncompressedBytes += head.size() + (long) body.size();
        byte[] page = Arrays.copyOf(head.bytes(), head.size() + compressed.size());
        System.arraycopy(compressed.bytes(), 0, page, head.size(), compressed.size());
        return page;
    }
}
