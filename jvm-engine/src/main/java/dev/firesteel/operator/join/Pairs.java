package dev.firesteel.operator.join;

/// Some probing rows, ascending, each beside a built row.
final class Pairs {
    final int[] probing;
    final int[] built;
    int count;

    Pairs(int[] probing, int[] built, int count) {
        this.probing = probing;
        this.built = built;
        this.count = count;
    }

    static Pairs withRoom(int capacity) {
        return new Pairs(new int[capacity], new int[capacity], 0);
    }

    void add(int probingRow, int builtRow) {
        probing[count] = probingRow;
        built[count++] = builtRow;
    }

    /// Keeps the first `kept` of the pairs at these ascending positions.
    void keep(int[] positions, int kept) {
        for (int at = 0; kept < count && at < kept; at++) {
            probing[at] = probing[positions[at]];
            built[at] = built[positions[at]];
        }
        count = kept;
    }
}
