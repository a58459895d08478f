package harbour;

import static dev.firesteel.api.functions.*;

import dev.firesteel.api.Dataset;
import dev.firesteel.api.Row;
import dev.firesteel.api.SparkSession;
import dev.firesteel.storage.StorageLevel;

/// Sums harbour fees by port. docs/java.md shows how to compile and run it.
public final class PortFees {
    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            System.err.println("usage: PortFees VISITS.csv OUTPUT");
            System.exit(2);
        }
        try (SparkSession spark = SparkSession.builder().appName("port fees").getOrCreate()) {
            Dataset visits = spark.read()
                    .option("header", true)
                    .option("inferSchema", true)
                    .csv(arguments[0]);
            Dataset fees = visits.filter(col("tonnes").gt(0))
                    .withColumn("fee", when(col("tonnes").geq(500), 90).otherwise(40))
                    .groupBy("port")
                    .agg(count("*").as("visits"), sum("fee").as("fees"))
                    .persist(StorageLevel.MEMORY_ONLY());

            fees.write().mode("overwrite").parquet(arguments[1]);
            for (Row port : fees.orderBy(desc("fees")).collectAsList()) {
                System.out.printf("%s: %d visits, %d in fees%n", port.getString(0), port.getLong(1), port.getLong(2));
            }
        }
    }
}
