package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_SECOND;

import dev.firesteel.expression.Expression;
import dev.firesteel.function.loop.CallSite;
import dev.firesteel.type.Atomic;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Converts between instants and the local times of one zone, nearly always by one look-up in a table.
public final class Zone {
    /// An entry of the table covers 2^18 seconds, about three days, and the table the years 1834 to 2106.
    private static final int SPAN_BITS = 18;

    private static final int SPANS = 1 << 15;
    /// Marks an entry that is known: it holds the offset times four plus this, or else [#CHANGING].
    private static final int STEADY = 1;

    private static final int CHANGING = 2;
    private static final int LARGEST_OFFSET = 18 * 3600;
    private static final Pattern LONE_DIGIT = Pattern.compile("(?<=[+-])(?=\\d:)|(?<=[+-]\\d\\d?:)(?=\\d$)");
    /// Filled on demand by any thread. All write the same values, so no lock is needed.
    private static final Map<ZoneId, int[]> TABLES = new ConcurrentHashMap<>();

    private final ZoneId id;
    private final ZoneRules rules;
    private final int fixedOffset;
    private final int @Nullable [] table;

    /// The session's zone, or UTC for a call that neither takes nor gives a TIMESTAMP.
    public Zone(CallSite site) {
        this(
                site.resultType() == Atomic.TIMESTAMP
                                || Expression.types(site.call().children()).contains(Atomic.TIMESTAMP)
                        ? site.zone()
                        : ZoneOffset.UTC);
    }

    public Zone(ZoneId id) {
        this.id = id;
        rules = id.getRules();
        fixedOffset = rules.getOffset(Instant.EPOCH).getTotalSeconds();
        table = rules.isFixedOffset() ? null : TABLES.computeIfAbsent(id, _ -> new int[SPANS]);
    }

    /// A region such as `Europe/Paris`, a short name such as `PST`, or an offset.
    public static Zone named(String name) {
        try {
            return new Zone(ZoneId.of(LONE_DIGIT.matcher(name).replaceAll("0"), ZoneId.SHORT_IDS));
        } catch (DateTimeException e) {
            throw TimeErrors.unknownZone(name).causedBy(e);
        }
    }

    public ZoneId id() {
        return id;
    }

    /// In seconds east of Greenwich.
    public int offsetAt(long epochSecond) {
        int entry = entryAt(epochSecond);
        return entry != CHANGING
                ? entry >> 2
                : rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    public long localSeconds(long instant) {
        long seconds = Math.floorDiv(instant, PER_SECOND);
        return seconds + offsetAt(seconds);
    }

    public int dateOf(long instant) {
        return (int) Math.floorDiv(localSeconds(instant), 86_400);
    }

    public long toLocal(long instant) {
        return Math.addExact(instant, offsetAt(Math.floorDiv(instant, PER_SECOND)) * PER_SECOND);
    }

    /// A time that the clocks skip moves on by the length of the gap. Of one that they repeat, this is the earlier.
    public long toInstant(long local) {
        return toInstant(Math.floorDiv(local, PER_SECOND), Math.floorMod(local, PER_SECOND));
    }

    public long toInstant(long localSeconds, long micros) {
        return Micros.of(localSeconds - offsetOfLocal(localSeconds, Integer.MAX_VALUE), PER_SECOND, micros);
    }

    /// Like [#toInstant], but a repeated time keeps the offset of the instant that it was derived from, if it can.
    public long toInstantLike(long local, long original) {
        int offset = offsetOfLocal(Math.floorDiv(local, PER_SECOND), offsetAt(Math.floorDiv(original, PER_SECOND)));
        return Math.subtractExact(local, offset * PER_SECOND);
    }

    public long startOfDay(long days) {
        int entry = entryAround(days * 86_400);
        long seconds = entry != CHANGING
                ? days * 86_400 - (entry >> 2)
                : LocalDate.ofEpochDay(days).atStartOfDay(id).toEpochSecond();
        return Math.multiplyExact(seconds, PER_SECOND);
    }

    private int offsetOfLocal(long localSeconds, int preferred) {
        int entry = entryAround(localSeconds);
        if (entry != CHANGING) return entry >> 2;
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSeconds, 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(local);
        boolean later =
                change != null && change.isOverlap() && change.getOffsetAfter().getTotalSeconds() == preferred;
        return later ? preferred : rules.getOffset(local).getTotalSeconds();
    }

    /// The entry for every instant that a local time could be.
    private int entryAround(long localSeconds) {
        int entry = entryAt(localSeconds - LARGEST_OFFSET);
        return entry == entryAt(localSeconds + LARGEST_OFFSET) ? entry : CHANGING;
    }

    private int entryAt(long epochSecond) {
        if (table == null) return fixedOffset * 4 + STEADY;
        long span = (epochSecond >> SPAN_BITS) + SPANS / 2;
        if (span < 0 || span >= SPANS) return CHANGING;
        int entry = table[(int) span];
        if (entry == 0) {
            entry = computeEntry(epochSecond >> SPAN_BITS << SPAN_BITS);
            table[(int) span] = entry;
        }
        return entry;
    }

    private int computeEntry(long start) {
        ZoneOffsetTransition next = rules.nextTransition(Instant.ofEpochSecond(start));
        if (next != null && next.toEpochSecond() < start + (1 << SPAN_BITS)) return CHANGING;
        return rules.getOffset(Instant.ofEpochSecond(start)).getTotalSeconds() * 4 + STEADY;
    }
}
