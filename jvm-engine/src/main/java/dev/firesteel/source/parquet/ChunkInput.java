package dev.firesteel.source.parquet;

import dev.firesteel.fs.InputFile;
import dev.firesteel.source.MalformedFileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/// The pages of one column chunk, as bytes. Only a page whose body is asked for is read past its header.
final class ChunkInput {
    /// Nearly every header fits in this many bytes. Reads go this far past a body, to bring in the next header.
    private static final int HEADER_GUESS = 256;
    /// A read of fewer bytes would cost about as much.
    private static final int LEAST_READ = 8192;

    private final InputFile file;
    private final CompressionCodec codec;
    private final long end;
    private final Buffers.Buffer windowBuffer;
    private final Buffers.Buffer pageBuffer;
    private byte[] window = new byte[0];
    private long windowStart;
    private long windowEnd;
    private long nextHeader;

    /// A page's header, and where in the file its body is.
    record Page(PageHeader header, long bodyAt) {}

    ChunkInput(InputFile file, ColumnMetaData chunk, Buffers buffers) {
        this.file = file;
        this.codec = chunk.codec;
        boolean dictionaryFirst = chunk.dictionary_page_offset > 0
                && (chunk.dictionary_page_offset < chunk.data_page_offset || chunk.data_page_offset == 0);
        this.nextHeader = dictionaryFirst ? chunk.dictionary_page_offset : chunk.data_page_offset;
        // Some writers understate a chunk's size, so it is the count of values that says where the pages stop.
        this.end = file.size();
        this.windowBuffer = buffers.lend();
        this.pageBuffer = buffers.lend();
    }

    Page next() throws IOException {
        for (long guess = HEADER_GUESS; ; guess *= 16) {
            int length = (int) Math.min(Math.min(guess, end - nextHeader), Integer.MAX_VALUE / 2);
            int at = fetch(nextHeader, length);
            ByteArrayInputStream bytes = new ByteArrayInputStream(window, at, length);
            try {
                PageHeader header = Util.readPageHeader(bytes);
                if (header.compressed_page_size < 0 || header.uncompressed_page_size < 0) break;
                Page page = new Page(header, nextHeader + length - bytes.available());
                nextHeader = page.bodyAt + header.compressed_page_size;
                return page;
            } catch (IOException e) {
                if (bytes.available() > 0 || length < guess) break;
            }
        }
        throw new MalformedFileException("the page header at byte " + nextHeader + " is damaged");
    }

    /// A page's body, checked against its checksum and decompressed.
    ///
    /// @param keep whether vectors will point into the body; if not, the next body may overwrite it
    Cursor body(Page page, boolean keep) throws IOException {
        PageHeader header = page.header;
        int length = header.compressed_page_size;
        int at = fetch(page.bodyAt, length);
        if (header.isSetCrc()) verify(page, at);
        DataPageHeaderV2 second = header.data_page_header_v2;
        boolean compressed = codec != CompressionCodec.UNCOMPRESSED && (second == null || second.is_compressed);
        int size = compressed ? header.uncompressed_page_size : length;
        // A version 2 page has its levels in front, never compressed.
        int plain = !compressed
                ? length
                : second == null ? 0 : second.repetition_levels_byte_length + second.definition_levels_byte_length;
        if (plain < 0 || plain > Math.min(length, size) || size / 65_536 > length) {
            throw new MalformedFileException("the sizes of the page at byte " + page.bodyAt + " do not add up");
        }
        byte[] body = keep ? new byte[size + LittleEndian.PADDING] : pageBuffer.ofSize(size);
        System.arraycopy(window, at, body, 0, plain);
        Codecs.decompress(codec, window, at + plain, length - plain, body, plain, size - plain);
        return new Cursor(body, 0, size);
    }

    private void verify(Page page, int at) {
        CRC32 checksum = new CRC32();
        checksum.update(window, at, page.header.compressed_page_size);
        if ((int) checksum.getValue() != page.header.crc) {
            throw new MalformedFileException("the page at byte " + page.bodyAt + " does not match its checksum");
        }
    }

    /// Brings part of the file into the window, and returns where in the window it starts.
    private int fetch(long position, int length) throws IOException {
        if (position < 0 || length < 0 || position + length > end) {
            throw new MalformedFileException("a page runs past the end of the file");
        }
        if (position < windowStart || position + length > windowEnd) {
            int size = (int) Math.min(Math.max((long) length + HEADER_GUESS, LEAST_READ), end - position);
            window = windowBuffer.ofSize(size);
            file.read(position, window, 0, size);
            windowStart = position;
            windowEnd = position + size;
        }
        return (int) (position - windowStart);
    }
}
