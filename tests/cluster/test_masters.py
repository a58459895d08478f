"""Masters that cannot be used say so."""

import pytest

from firesteel.errors import PySparkException
from firesteel.sql import SparkSession


@pytest.mark.parametrize(
    "master, advice",
    [
        ("ray", "ray start"),
        ("yarn", "Ray on YARN"),
        ("spark://head:7077", "ray start"),
        ("local-cluster[0,1,1024]", "executors,cores,megabytes"),
        ("local-cluster[1,1,100]", "at least 450m"),
    ],
)
def test_message(master, advice, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_TMPDIR", str(tmp_path))
    with pytest.raises(PySparkException, match=advice):
        SparkSession.builder.master(master).getOrCreate()


def test_without_ray(tmp_path, monkeypatch):
    (tmp_path / "ray.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with pytest.raises(PySparkException, match=r"firesteel\[ray\]"):
        SparkSession.builder.master("local-cluster[1,1,1024]").getOrCreate()
