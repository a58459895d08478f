package dev.firesteel.operator;

import dev.firesteel.error.CommonErrors;
import dev.firesteel.plan.Scan;
import dev.firesteel.plan.Statistics;
import dev.firesteel.type.Atomic;
import dev.firesteel.type.StructField;
import dev.firesteel.type.StructType;
import dev.firesteel.vector.Batch;
import dev.firesteel.vector.Vector;
import dev.firesteel.vector.WordVector;
import java.util.List;

/// The numbers from `start` up to `end`, in a column `id`.
public record RangeTable(long start, long end, long step, int partitions) implements Scannable {
    private static final StructType SCHEMA = new StructType(List.of(new StructField("id", Atomic.LONG, false)));

    public RangeTable {
        if (step == 0 || partitions < 1) throw new IllegalArgumentException("unchecked range");
    }

    @Override
    public String describe() {
        return "Range (" + start + ", " + end + ", step=" + step + ", splits=" + partitions + ")";
    }

    @Override
    public StructType schema() {
        return SCHEMA;
    }

    @Override
    public boolean knowsPositions() {
        return true;
    }

    @Override
    public Statistics statistics() {
        long rows = rows();
        long last = start + Math.max(0, rows - 1) * step;
        Statistics.Column id = new Statistics.Column(Math.min(start, last), Math.max(start, last), 0, (double) rows);
        return new Statistics((double) rows, 8.0 * rows, _ -> id);
    }

    @Override
    public Source scan(ScanRequest request) {
        return new Numbers(this, request.columns());
    }

    private long rows() {
        if (step > 0 ? end <= start : end >= start) return 0;
        long rows = Long.divideUnsigned((step > 0 ? end - start : start - end) - 1, Math.abs(step)) + 1;
        if (rows <= 0) throw CommonErrors.limitExceeded("The size of a range", "2^63 rows");
        return rows;
    }

    private record Numbers(RangeTable table, List<Integer> columns) implements Source {
        @Override
        public List<RowRange> morsels() {
            return RowRange.split(table.rows(), table.partitions);
        }

        @Override
        public int partitions() {
            return table.partitions;
        }

        @Override
        public Reader open(TaskContext task) {
            return (morsel, next) -> {
                RowRange range = (RowRange) morsel;
                for (long row = range.from(); row < range.to(); row += Batch.ROWS) {
                    if (!next.push(batch(row, (int) Math.min(Batch.ROWS, range.to() - row)))) return false;
                }
                return true;
            };
        }

        private Batch batch(long row, int size) {
            Vector[] vectors = new Vector[columns.size()];
            for (int column = 0; column < vectors.length; column++) {
                vectors[column] = columns.get(column) == Scan.POSITION
                        ? WordVector.sequence(row, 1, size)
                        : WordVector.sequence(table.start + row * table.step, table.step, size);
            }
            return new Batch(vectors, size);
        }
    }
}
