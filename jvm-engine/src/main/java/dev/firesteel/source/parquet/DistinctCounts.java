package dev.firesteel.source.parquet;

import dev.firesteel.fs.FileSystems;
import dev.firesteel.fs.InputFile;
import dev.firesteel.source.MalformedFileException;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;

/// Estimates how many different values a column has, from the size of one chunk's dictionary.
final class DistinctCounts {
    private DistinctCounts() {}

    /// NaN if the chunk has no dictionary.
    ///
    /// @param clustered whether different chunks hold different values
    static double estimate(String path, ColumnMetaData chunk, double tableRows, boolean clustered) {
        PageHeader header;
        try (InputFile file = FileSystems.of(path).open(path)) {
            header = new ChunkInput(file, chunk, new Buffers()).next().header();
        } catch (IOException | MalformedFileException thatTheScanWillReport) {
            return Double.NaN;
        }
        if (header.dictionary_page_header == null || header.dictionary_page_header.num_values <= 0) return Double.NaN;
        double distinct = header.dictionary_page_header.num_values;
        double values = (double) (chunk.num_values - (chunk.statistics == null ? 0 : chunk.statistics.null_count));
        // Ids take little more than their bits. A larger chunk went on with plain values when its dictionary was full.
        double idBytes = (double) chunk.num_values * (BitPacking.widthOf((int) distinct) + 2) / 8 + 4096;
        if (chunk.total_uncompressed_size - header.uncompressed_page_size > 1.2 * idBytes) return Double.NaN;
        double scaled = distinct * Math.max(1, tableRows / (double) chunk.num_values);
        if (clustered) return scaled;
        // Drawing n times from D equally likely values gives D (1 - e^(-n/D)) different ones.
        double low = distinct;
        double high = scaled;
        for (int step = 0; step < 40; step++) {
            double middle = (low + high) / 2;
            if (-middle * Math.expm1(-values / middle) < distinct) low = middle;
            else high = middle;
        }
        return low;
    }
}
