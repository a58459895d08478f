"""Runs a job, and reports on it from Spark's REST API as a monitoring script would.

It is a plain PySpark program, and prints the same under `python` and under `python -m firesteel`. A figure that
depends on the engine or the clock is shown by its type.
"""

import json
import tempfile
import time
from urllib.request import ProxyHandler, build_opener

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.master("local[2]").appName("monitoring").getOrCreate()
sc = spark.sparkContext


def get(path=""):
    with build_opener(ProxyHandler({})).open(f"{sc.uiWebUrl}/api/v1/applications/{sc.applicationId}/{path}") as reply:
        return json.load(reply)


def report(title, entry, values="", types=""):
    """A field inside another is named with a dot."""
    print(title)
    for field in f"{values} {types}".split():
        value = entry
        for name in field.split("."):
            value = value[name]
        print(f"  {field}: {value if field in values.split() else type(value).__name__}")


sc.setJobGroup("report", "Count by remainder")
numbers = spark.range(0, 1000, 1, 2).cache()
with tempfile.TemporaryDirectory() as folder:
    numbers.groupBy((F.col("id") % 3).alias("remainder")).count().write.parquet(f"{folder}/counts")
while get("sql")[-1]["status"] == "RUNNING":  # Spark tells its UI a little later
    time.sleep(0.1)

report("application", get(), "name")
report("attempt", get()["attempts"][0], "completed endTimeEpoch appSparkVersion", "startTime duration sparkUser")
report(
    "job",
    get("jobs?status=succeeded")[0],
    "status jobGroup description numActiveTasks numFailedTasks numActiveStages numFailedStages",
    "jobId name submissionTime completionTime stageIds numTasks numCompletedTasks numSkippedTasks numCompletedStages",
)
stages = get("stages?status=complete")
print("rows written:", sum(stage["outputRecords"] for stage in stages))
print("rows shuffled:", *(sum(stage[f"shuffle{way}Records"] for stage in stages) for way in ("Write", "Read")))
first = stages[-1]
report(
    "first stage",
    first,
    "status attemptId numTasks numCompleteTasks numFailedTasks inputRecords memoryBytesSpilled diskBytesSpilled",
    "stageId name executorRunTime executorCpuTime jvmGcTime peakExecutionMemory shuffleReadBytes shuffleWriteBytes",
)
report(
    "task",
    min(get(f"stages/{first['stageId']}/0/taskList?sortBy=-runtime"), key=lambda task: task["index"]),
    "index attempt status executorId speculative taskMetrics.inputMetrics.recordsRead taskMetrics.diskBytesSpilled",
    "taskId launchTime duration host taskMetrics.jvmGcTime taskMetrics.shuffleWriteMetrics.bytesWritten",
)
report(
    "task summary",
    get(f"stages/{first['stageId']}/0/taskSummary?quantiles=0.5,1.0"),
    "quantiles inputMetrics.recordsRead diskBytesSpilled",
    "duration executorRunTime jvmGcTime peakExecutionMemory shuffleReadMetrics.readBytes",
)
report(
    "executor",
    get("executors")[0],
    "id isActive totalCores maxTasks activeTasks failedTasks rddBlocks diskUsed",
    "memoryUsed maxMemory totalDuration totalGCTime totalShuffleWrite memoryMetrics.usedOnHeapStorageMemory",
)
report("cache", get("storage/rdd")[0], "numPartitions numCachedPartitions storageLevel diskUsed", "id name memoryUsed")
query = get("sql")[-1]
report("query", query, "status description failedJobIds", "id planDescription submissionTime duration edges")
metrics = [metric for node in query["nodes"] if node["nodeName"] == "HashAggregate" for metric in node["metrics"]]
print("groups:", min(metric["value"] for metric in metrics if metric["name"] == "number of output rows"))
report("environment", get("environment"), types="runtime.javaVersion systemProperties classpathEntries")
print("master:", dict(get("environment")["sparkProperties"])["spark.master"])
