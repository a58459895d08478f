"""The functions of PySpark that Firesteel lacks. Calling one says so."""

from firesteel.errors._missing import missing_method

__all__ = [
    "bucket",
    "collate",
    "collation",
    "count_min_sketch",
    "current_time",
    "days",
    "from_xml",
    "hours",
    "java_method",
    "make_time",
    "months",
    "reflect",
    "schema_of_xml",
    "st_asbinary",
    "st_geogfromwkb",
    "st_geomfromwkb",
    "st_setsrid",
    "st_srid",
    "time_diff",
    "time_trunc",
    "to_time",
    "to_xml",
    "try_reflect",
    "try_to_time",
    "unwrap_udt",
    "years",
]

bucket = days = hours = months = years = missing_method("partition transforms", "Partition by a computed column.")
collate = collation = missing_method("collations")
count_min_sketch = missing_method("Count-Min sketches")
current_time = make_time = time_diff = time_trunc = to_time = try_to_time = missing_method("the type TIME")
from_xml = schema_of_xml = to_xml = missing_method("XML as rows", "The xpath functions read XML text.")
java_method = reflect = try_reflect = missing_method("calls of Java methods", "Use a Python UDF.")
st_asbinary = st_geogfromwkb = st_geomfromwkb = st_setsrid = st_srid = missing_method("spatial types")
unwrap_udt = missing_method("user-defined types")
