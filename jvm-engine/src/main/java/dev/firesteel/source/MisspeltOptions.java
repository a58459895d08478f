package dev.firesteel.source;

import dev.firesteel.config.Options;
import dev.firesteel.error.Spelling;
import dev.firesteel.error.Warnings;
import java.util.List;

/// Warns of an option that is nearly one of the common ones, since an unknown option has no effect.
final class MisspeltOptions {
    /// No other option is as close to one of these as a slip of the keys is.
    private static final List<String> COMMON = List.of("""
            header inferSchema delimiter quote escape comment encoding multiLine lineSep nullValue emptyValue skipRows
            dateFormat timestampFormat compression mergeSchema overwriteSchema basePath pathGlobFilter wholetext
            recursiveFileLookup maxRecordsPerFile partitionOverwriteMode replaceWhere versionAsOf timestampAsOf
            ignoreCorruptFiles ignoreMissingFiles ignoreLeadingWhiteSpace ignoreTrailingWhiteSpace""".split("\\s+"));
    private static final int LONG_NAME = 9;

    private MisspeltOptions() {}

    static void warnOf(Options options) {
        for (String given : options.given().keySet()) {
            String nearest = Spelling.nearest(given, COMMON, 1).getFirst();
            int slips = Spelling.distance(given, nearest);
            if (slips > 0 && slips <= (nearest.length() < LONG_NAME ? 1 : 2))
                Warnings.say("There is no option %s, so it has no effect. Did you mean %s?".formatted(given, nearest));
        }
    }
}
