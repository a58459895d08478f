import json

from firesteel._check import check

SCRIPT = """from pyspark.sql import SparkSession, functions as F
from pyspark.ml.feature import Tokenizer
spark = SparkSession.builder.getOrCreate()
frame = spark.read.orc("tides").select(F.upper("pier"), F.from_xml("a", "b"))
frame.toPandas().plot()
frame.write.format("avro").save("out")
"""


def test_scripts_and_notebooks(tmp_path, capsys):
    (tmp_path / "job.py").write_text(SCRIPT)
    cells = [{"cell_type": "code", "source": ["%time 1\n", "spark.readStream"]}]
    cells.append({"cell_type": "code", "source": ["%sql\n", "SELECT 1 FROM tides"]})
    (tmp_path / "notes.ipynb").write_text(json.dumps({"cells": cells}))
    assert check([str(tmp_path)]) == 1
    places = [line.removeprefix(f"{tmp_path}/").split(": ")[0] for line in capsys.readouterr().out.splitlines()[:-1]]
    assert places == ["job.py:2", "job.py:4", "job.py:4", "job.py:6", "notes.ipynb:cell 1:2"]


def test_nothing_to_find(tmp_path):
    (tmp_path / "job.py").write_text("from pyspark.sql.functions import col\nframe.select(col('a')).rdd.map(len)")
    assert check([str(tmp_path / "job.py")]) == 0
