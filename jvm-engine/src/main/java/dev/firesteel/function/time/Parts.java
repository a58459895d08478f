package dev.firesteel.function.time;

import static dev.firesteel.function.time.Micros.PER_SECOND;

import dev.firesteel.function.Scalar;
import dev.firesteel.function.cast.NumberText;
import dev.firesteel.function.loop.Result;

/// The fields of dates and timestamps.
final class Parts {
    private static final String OF_DATE = "date -> int";
    private static final String OF_INSTANT = "timestamp -> int";
    private static final String OF_LOCAL = "timestamp_ntz -> int";

    private Parts() {}

    @Scalar(name = "year", signature = OF_DATE)
    static int year(int date) {
        return Days.civil(date).year();
    }

    @Scalar(name = "quarter", signature = OF_DATE)
    static int quarter(int date) {
        return (month(date) + 2) / 3;
    }

    @Scalar(name = "month", signature = OF_DATE)
    static int month(int date) {
        return Days.civil(date).month();
    }

    @Scalar(
            name = {"day", "dayofmonth"},
            signature = OF_DATE)
    static int day(int date) {
        return Days.civil(date).day();
    }

    @Scalar(name = "dayofyear", signature = OF_DATE)
    static int dayOfYear(int date) {
        return (int) (date - Days.of(year(date), 1, 1)) + 1;
    }

    /// From 1 for Sunday.
    @Scalar(name = "dayofweek", signature = OF_DATE)
    static int dayOfWeek(int date) {
        return Days.weekday(date + 1L) + 1;
    }

    @Scalar(name = "weekday", signature = OF_DATE)
    static int weekday(int date) {
        return Days.weekday(date);
    }

    @Scalar(name = "$dayofweek_iso", signature = OF_DATE)
    static int isoDayOfWeek(int date) {
        return weekday(date) + 1;
    }

    /// An ISO week belongs to the year of its Thursday.
    @Scalar(name = "weekofyear", signature = OF_DATE)
    static int weekOfYear(int date) {
        return (dayOfYear(date - weekday(date) + 3) + 6) / 7;
    }

    @Scalar(name = "$yearofweek", signature = OF_DATE)
    static int yearOfWeek(int date) {
        return year(date - weekday(date) + 3);
    }

    @Scalar(name = "dayname", signature = "date -> string")
    static void dayName(int date, Result result) {
        NumberText.writeAscii(Names.SHORT_DAYS.get(weekday(date)), result.text());
    }

    @Scalar(name = "monthname", signature = "date -> string")
    static void monthName(int date, Result result) {
        NumberText.writeAscii(Names.SHORT_MONTHS.get(month(date) - 1), result.text());
    }

    @Scalar(
            name = "hour",
            signature = {OF_INSTANT, OF_LOCAL})
    static int hour(long time, Zone zone) {
        return Math.floorMod(zone.localSeconds(time), 86_400) / 3600;
    }

    @Scalar(
            name = "minute",
            signature = {OF_INSTANT, OF_LOCAL})
    static int minute(long time, Zone zone) {
        return Math.floorMod(zone.localSeconds(time), 3600) / 60;
    }

    @Scalar(
            name = "second",
            signature = {OF_INSTANT, OF_LOCAL})
    static int second(long time, Zone zone) {
        return Math.floorMod(zone.localSeconds(time), 60);
    }

    @Scalar(name = "$micros_of_minute")
    static long microsOfMinute(long time, Zone zone) {
        return second(time, zone) * PER_SECOND + Math.floorMod(time, PER_SECOND);
    }
}
