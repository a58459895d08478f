package dev.firesteel.cluster;

import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import dev.firesteel.scheduler.LocalExecutor;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads `spark.master`.
public final class Masters {
    private static final Pattern LOCAL = Pattern.compile("local(?:\\[\\s*(\\*|\\d{1,6})\\s*(?:,\\s*\\d+\\s*)?])?");
    private static final Pattern PRIVATE =
            Pattern.compile("local-cluster\\[ *([1-9]\\d{0,3}) *, *([1-9]\\d{0,3}) *, *([1-9]\\d{0,7}) *]");

    private Masters() {}

    /// The driver's executor, with the cluster behind it if there is one.
    public static LocalExecutor start(Settings settings) {
        String master = settings.get(Keys.MASTER);
        int cores = Runtime.getRuntime().availableProcessors();
        Matcher local = LOCAL.matcher(master);
        if (local.matches()) {
            String count = Objects.requireNonNullElse(local.group(1), "1");
            return new LocalExecutor(settings, count.equals("*") ? cores : Math.max(1, Integer.parseInt(count)));
        }
        Matcher own = PRIVATE.matcher(master);
        if (!own.matches() && !master.equals("ray"))
            throw ClusterErrors.BAD_MASTER.with("master", master, "advice", advice(master));
        Settings sized = !own.matches()
                ? settings
                : settings.with(Keys.EXECUTORS.key(), own.group(1))
                        .with(Keys.EXECUTOR_CORES.key(), own.group(2))
                        .with(Keys.EXECUTOR_MEMORY.key(), own.group(3));
        LocalExecutor driver = new LocalExecutor(settings, cores);
        try {
            driver.attach(new Cluster(sized, own.matches(), driver));
        } catch (RuntimeException failure) {
            driver.close();
            throw failure;
        }
        return driver;
    }

    private static String advice(String master) {
        if (master.startsWith("yarn")) return "Start Ray on YARN, and use \"ray\" on one of its nodes.";
        if (master.startsWith("k8s://")) return "Start Ray with KubeRay, and use \"ray\" on one of its nodes.";
        if (master.startsWith("spark://"))
            return "It does not run on Spark's own cluster. Run `ray start` on the machines, and use \"ray\".";
        return "Use \"local[*]\", \"local-cluster[executors,cores,megabytes]\" or \"ray\".";
    }
}
