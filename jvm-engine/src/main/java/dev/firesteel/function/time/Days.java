package dev.firesteel.function.time;

import java.time.Year;

/// The proleptic Gregorian calendar, on days since 1970-01-01 and without objects.
public final class Days {
    /// The days in 400 years.
    private static final long CYCLE = 146_097;
    /// Counting starts this many cycles before year 0, which keeps every quotient from being negative.
    private static final long CYCLES_BEFORE = 20_000;
    /// From 1 March of that first year to 1970. In a year that starts in March, the leap day comes last.
    private static final long EPOCH = CYCLES_BEFORE * CYCLE + 719_468;

    private Days() {}

    /// A date as its year, month and day.
    public record Civil(int year, int month, int day) {}

    public static Civil civil(long days) {
        long quarterDays = 4 * (days + EPOCH) + 3;
        long century = quarterDays / CYCLE;
        int inCentury = (int) (quarterDays - century * CYCLE) | 3;
        int yearOfCentury = inCentury / 1461;
        int fifths = 5 * ((inCentury - yearOfCentury * 1461) >> 2) + 2;
        int sinceMarch = fifths / 153;
        int nextYear = (9 - sinceMarch) >>> 31;
        int year = (int) (100 * century - 400 * CYCLES_BEFORE) + yearOfCentury + nextYear;
        return new Civil(year, sinceMarch + 3 - 12 * nextYear, (fifths - sinceMarch * 153) / 5 + 1);
    }

    public static long of(long year, int month, int day) {
        long years = year + 400 * CYCLES_BEFORE - (month <= 2 ? 1 : 0);
        int sinceMarch = month <= 2 ? month + 9 : month - 3;
        long centuries = years / 100;
        return years * 365 + (years >> 2) - centuries + (centuries >> 2) + (153 * sinceMarch + 2) / 5 + day - 1 - EPOCH;
    }

    public static boolean isValid(long year, int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= lengthOfMonth(year, month));
    }

    public static int lengthOfMonth(long year, int month) {
        if (month == 2) return Year.isLeap(year) ? 29 : 28;
        return 30 + ((month + (month >> 3)) & 1);
    }

    /// From 0 for Monday.
    public static int weekday(long days) {
        return Math.floorMod(days + 3, 7);
    }

    /// A day that the new month lacks becomes its last.
    public static int plusMonths(long days, long months) {
        Civil date = civil(days);
        long total = Math.addExact(12L * date.year + date.month - 1, months);
        long year = Math.floorDiv(total, 12);
        if (Math.abs(year) > 400 * CYCLES_BEFORE - 1) throw new ArithmeticException("year " + year);
        int month = Math.floorMod(total, 12) + 1;
        return Math.toIntExact(of(year, month, Math.min(date.day, lengthOfMonth(year, month))));
    }
}
