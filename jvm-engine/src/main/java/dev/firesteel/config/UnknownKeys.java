package dev.firesteel.config;

import dev.firesteel.error.Spelling;
import dev.firesteel.error.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/// Warns of settings that Firesteel does not read. A program's own keys, such as `spark.myjob.day`, are left alone.
public final class UnknownKeys {
    private static final int TYPOS = 2;
    private static final Pattern SPARKS = Pattern.compile(
            "firesteel\\..*|spark\\.(sql|driver|executor|memory|shuffle|serializer|kryo|kryoserializer|dynamicAllocation|network|rpc|task|speculation|scheduler|locality|broadcast|rdd|io|storage|reducer|python|ui|eventLog|hadoop|jars|yarn|kubernetes|cores|databricks)(\\..*)?");
    /// Settings that, when off, ask for just what Firesteel does.
    private static final Pattern FEATURES = Pattern.compile("spark\\.(dynamicAllocation\\.enabled|speculation)");
    private static final Pattern OF_CLUSTERS = Pattern.compile(
            "spark\\.(executor\\.(instances|cores|memory|memoryOverhead|extraJavaOptions)|(network|task|scheduler|reducer)\\..*|speculation.*)");
    public static final Pattern S3 = Pattern.compile(
            "(?:spark\\.hadoop\\.)?fs\\.s3a\\.((?:bucket\\..+?\\.)?(?:access\\.key|secret\\.key|session\\.token|endpoint|endpoint\\.region|path\\.style\\.access|connection\\.ssl\\.enabled|aws\\.credentials\\.provider))");
    private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

    private UnknownKeys() {}

    public static void warnOf(Map<String, String> given) {
        boolean isLocal = given.getOrDefault(Keys.MASTER.key(), "").matches("local(\\[.*)?");
        List<String> idle = new ArrayList<>();
        new TreeMap<>(given).forEach((key, value) -> {
            if ((Keys.find(key).isPresent()
                            && !(isLocal && OF_CLUSTERS.matcher(key).matches()))
                    || S3.matcher(key).matches()
                    || (FEATURES.matcher(key).matches() && value.equalsIgnoreCase("false"))
                    || !WARNED.add(key)) return;
            String nearest = Spelling.nearest(
                            key, Keys.all().stream().map(Setting::key).toList(), 1)
                    .getFirst();
            if (!nearest.equals(key) && Spelling.distance(key, nearest) <= TYPOS)
                Warnings.say("There is no setting %s. Did you mean %s?".formatted(key, nearest));
            else if (SPARKS.matcher(key).matches()) idle.add(key);
        });
        if (!idle.isEmpty())
            Warnings.say("These settings have no effect on Firesteel: " + String.join(", ", idle) + ".");
    }
}
