package dev.firesteel.ui.model;

import java.util.List;
import java.util.Locale;

/// Numbers as people read them.
public final class Units {
    private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

    private Units() {}

    public static String bytes(double bytes) {
        int unit = Math.clamp(Math.getExponent(bytes) / 10, 0, SIZES.size() - 1);
        return String.format(Locale.ROOT, "%.1f %s", Math.scalb(bytes, -10 * unit), SIZES.get(unit));
    }

    public static String millis(double millis) {
        return millis < 1000 ? Math.round(millis) + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000);
    }

    public static String count(double count) {
        return String.format(Locale.ROOT, "%,.0f", count);
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, share < 0.2 ? "%.1f%%" : "%.0f%%", 100 * share);
    }

    public static String times(double ratio) {
        return String.format(Locale.ROOT, "%.1f×", ratio);
    }
}
