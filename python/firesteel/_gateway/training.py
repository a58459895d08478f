"""The queries that run while an AOT cache is recorded. What they load and call is what later sessions start with.

The cache also keeps the profiles of hot methods, so the rows are many enough to make the common loops hot.
"""

from pathlib import Path

from firesteel.sql import SparkSession, Window
from firesteel.sql import functions as F

_SALES = """
    SELECT id DIV 3 AS receipt, pmod(hash(id), 50000) AS product, CAST(pmod(hash(id, 1), 40) AS INT) AS shop,
        CAST(pmod(hash(id, 2), 9000000) / 100 AS DECIMAL(12, 2)) AS price,
        CAST(id % 11 / 100 AS DECIMAL(12, 2)) AS rate,
        IF(id % 37 = 0, NULL, rand(1) * 500) AS weight, IF(id % 29 = 0, NULL, pmod(hash(id, 3), 900)) AS clerk,
        date_add(DATE '2030-01-01', pmod(hash(id, 4), 2000)) AS day,
        timestamp_seconds(pmod(hash(id, 5), 99999999)) AS time,
        elt(1 + pmod(hash(id), 3), 'cash', 'card', 'gift voucher') AS paid, concat('note ', md5(string(id))) AS note
    FROM range(1200000)"""
_PRODUCTS = """
    SELECT id AS product, concat('product ', id) AS name, concat('kind ', id % 60) AS kind, CAST(id % 50 AS INT) AS size
    FROM range(50000)"""
_QUERIES = [
    """SELECT paid, shop, sum(price), sum(price * (1 - rate)), sum(price * (1 - rate) * (2 + rate)), avg(rate),
        avg(weight), count(*)
        FROM sales WHERE day <= DATE '2035-05-01' - INTERVAL 9 DAYS GROUP BY paid, shop ORDER BY paid, shop""",
    """SELECT sum(price * rate), min(weight), max(day) FROM sales WHERE day >= DATE '2031-01-01'
        AND rate BETWEEN 0.02 AND 0.04 AND shop < 20""",
    """SELECT receipt, day, sum(price) AS total FROM sales JOIN products USING (product)
        WHERE kind IN ('kind 1', 'kind 22') AND day > DATE '2032-01-01'
        GROUP BY receipt, day ORDER BY total DESC, day LIMIT 10""",
    """SELECT kind, year(day), sum(CASE WHEN name LIKE '%7%' THEN price ELSE 0 END) / sum(price), count(clerk)
        FROM sales s, products p WHERE s.product = p.product AND (size < 30 OR paid = 'cash')
        GROUP BY ROLLUP (kind, year(day))""",
    """SELECT count(*), count(DISTINCT clerk) FROM (SELECT receipt, max(clerk) AS clerk FROM sales GROUP BY receipt
        HAVING sum(rate) > 0.1)""",
    """SELECT count(*) FROM products p
        WHERE EXISTS (SELECT * FROM sales s WHERE s.product = p.product AND s.shop <> p.size)
        AND size NOT IN (SELECT shop FROM sales WHERE price > 89990) AND size > (SELECT avg(size) FROM products) / 9""",
    """SELECT n, count(*) FROM (SELECT name, count(receipt) AS n FROM products p LEFT JOIN sales s
        ON p.product = s.product AND note NOT LIKE '%aa%b%' GROUP BY name) GROUP BY n ORDER BY n""",
    """WITH totals AS (SELECT product, shop, avg(price) AS price FROM sales WHERE shop < 9 GROUP BY product, shop)
        SELECT count(*) FROM sales JOIN totals t USING (product, shop) WHERE t.price < sales.price
        UNION ALL SELECT count(*) FROM totals WHERE price > 5""",
    """SELECT max(lower(substring(note, 3, 9))), count(DISTINCT paid),
        sum(length(regexp_extract(note, '([a-f]+)', 1))) FROM sales""",
    """SELECT max(so_far), max(recent), max(earlier), max(known) FROM (
        SELECT lag(weight) OVER (ORDER BY time) AS earlier, sum(shop) OVER so_far AS so_far,
        avg(weight) OVER (ORDER BY time ROWS 40 PRECEDING) AS recent, last(clerk, true) OVER so_far AS known
        FROM sales WINDOW so_far AS (ORDER BY time ROWS UNBOUNDED PRECEDING))""",
]


def train(spark: SparkSession, scratch: Path) -> None:
    """Use the common paths of the engine on made-up rows, with files under `scratch`."""
    for name, query in {"sales": _SALES, "products": _PRODUCTS}.items():
        spark.sql(query).write.mode("overwrite").parquet(str(scratch / name))
        spark.read.parquet(str(scratch / name)).createOrReplaceTempView(name)
    sales = spark.table("sales")
    by_product = Window.partitionBy("product").orderBy("time")
    for _ in range(3):
        for query in _QUERIES:
            spark.sql(query).collect()
        sales.select(F.row_number().over(by_product).alias("n"), "shop").agg(
            F.sum(F.col("n") * F.col("shop"))
        ).collect()
    for text in ("csv", "json"):
        header = {"header": True, "inferSchema": True} if text == "csv" else {}
        sales.where("shop < 8").write.mode("overwrite").options(**header).save(str(scratch / text), text)
        spark.read.options(**header).load(str(scratch / text), text).groupBy("paid").sum().collect()
    sales.where("shop < 8").orderBy("time").toArrow()
    few = spark.createDataFrame([(1, "a", 0.5), (2, None, 1.5)], ["id", "name", "value"])
    for _ in range(100):
        few.withColumn("next", F.col("id") + 1).where(F.col("value") > 0).groupBy("name").count().orderBy(
            "name"
        ).collect()
    few.groupBy("id").agg(F.sum("value"))._jdf.showString(20, 20, False)
    sales.limit(100_000).select(F.udf(lambda note, weight: f"{note!r} {weight!r}")("note", "weight")).collect()
    few.select(F.udf(lambda value: 0 if value is None else value * 2, "double")("value")).collect()
