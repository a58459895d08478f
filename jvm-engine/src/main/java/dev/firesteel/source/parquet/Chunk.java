package dev.firesteel.source.parquet;

import dev.firesteel.fs.InputFile;
import dev.firesteel.source.MalformedFileException;
import dev.firesteel.vector.Bits;
import dev.firesteel.vector.BytesVector;
import dev.firesteel.vector.DictionaryVector;
import dev.firesteel.vector.FlatVector;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.VectorBuilder;
import dev.firesteel.vector.WordVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/// Walks the data pages of one column chunk, and decodes those that are asked for.
///
/// A page is a run of slots: one for each value, null and empty list. In a column without lists, a slot is a row.
final class Chunk {
    private final StoredColumn column;
    private final ColumnMetaData metadata;
    private final ChunkInput input;
    private final Buffers buffers;
    private ChunkInput.@Nullable Page dictionaryPage;
    private @Nullable FlatVector dictionary;
    private ChunkInput.@Nullable Page page;
    private @Nullable DataPage opened;
    private long pageStart;
    private long pageEnd;

    Chunk(StoredColumn column, ColumnMetaData metadata, InputFile file, Buffers buffers) {
        this.column = column;
        this.metadata = metadata;
        this.input = new ChunkInput(file, metadata, buffers);
        this.buffers = buffers;
    }

    /// The first slot of the current page, counted from the start of the chunk.
    long pageStart() {
        return pageStart;
    }

    long pageEnd() {
        return pageEnd;
    }

    long slots() {
        return metadata.num_values;
    }

    /// Moves on to the page that has this slot, looking only at the headers of the pages before it.
    void seek(long slot) throws IOException {
        if (slot >= slots()) throw new MalformedFileException("a column has fewer values than there are rows");
        while (slot >= pageEnd) {
            ChunkInput.Page next = input.next();
            PageType type = next.header().type;
            if (type == PageType.DICTIONARY_PAGE) dictionaryPage = next;
            if (type != PageType.DATA_PAGE && type != PageType.DATA_PAGE_V2) continue;
            page = next;
            opened = null;
            pageStart = pageEnd;
            pageEnd += DataPage.slots(next.header());
            if (pageEnd < pageStart || pageEnd > slots()) {
                throw new MalformedFileException("a page has more values than its column");
            }
        }
    }

    /// The current page, which is decompressed by the first call.
    DataPage page() throws IOException {
        if (opened != null) return opened;
        if (page == null) throw new IllegalStateException("no page was sought");
        Encoding encoding = DataPage.encoding(page.header());
        boolean hasIds = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        // The dictionary comes first, since its body may pass through the buffer that the page's will stay in.
        FlatVector entries = hasIds ? dictionary() : null;
        Cursor body = input.body(page, !hasIds && column.pointsIntoPages());
        opened = new DataPage(column, page.header(), body, entries, buffers);
        return opened;
    }

    /// One vector for pieces that came from successive pages. It keeps the dictionary if they all have it.
    Vector join(List<Vector> pieces) {
        if (pieces.size() == 1) return pieces.getFirst();
        int size = 0;
        boolean allIds = dictionary != null;
        for (Vector piece : pieces) {
            size += piece.size();
            allIds &= piece instanceof DictionaryVector;
        }
        if (allIds && dictionary != null) {
            int[] ids = new int[size];
            int at = 0;
            for (Vector piece : pieces) {
                System.arraycopy(((DictionaryVector) piece).ids(), 0, ids, at, piece.size());
                at += piece.size();
            }
            return new DictionaryVector(dictionary, ids, size);
        }
        VectorBuilder joined = VectorBuilder.of(column.type(), size);
        for (Vector piece : pieces) joined.appendAll(piece);
        return joined.build();
    }

    /// The chunk's one dictionary object. Unless the chunk is known to have no nulls, its last entry is null.
    private FlatVector dictionary() throws IOException {
        if (dictionary != null) return dictionary;
        PageHeader header = dictionaryPage == null ? null : dictionaryPage.header();
        if (dictionaryPage == null || header == null || header.dictionary_page_header == null) {
            throw new MalformedFileException("a page refers to a dictionary that is not there");
        }
        int size = header.dictionary_page_header.num_values;
        Cursor body = input.body(dictionaryPage, column.pointsIntoPages());
        if (size < 0 || size / 8 > body.remaining()) throw new MalformedFileException("a dictionary ends too early");
        FlatVector entries =
                column.convert(Encodings.plain(body, size, column.leaf()).read(0, size));
        dictionary = Bounds.rulesOutNulls(column.leaf(), metadata) ? entries : withNullEntry(entries);
        return dictionary;
    }

    private static FlatVector withNullEntry(FlatVector entries) {
        int size = entries.size() + 1;
        long[] validity = Bits.allSet(size);
        Bits.clear(validity, size - 1);
        if (entries instanceof BytesVector strings) {
            int[] starts = Arrays.copyOf(strings.starts(), size);
            return new BytesVector(strings.bytes(), starts, Arrays.copyOf(strings.ends(), size), size, validity);
        }
        long[] high = entries.asWords().highWords();
        long[] words = Arrays.copyOf(entries.asWords().words(), size);
        return new WordVector(words, high == null ? null : Arrays.copyOf(high, size), size, validity);
    }
}
