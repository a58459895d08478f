"""The programs in examples/, run as their comments say."""

import subprocess

import pyarrow.parquet

from build_support.toolchain import ROOT, java_home

EXAMPLES = ROOT / "examples"
VISITS = EXAMPLES / "visits.csv"


def build_jar(firesteel, folder, source, *jar_flags):
    tools = java_home() / "bin"
    class_path = firesteel("classpath").stdout.strip()
    subprocess.run([tools / "javac", "-cp", class_path, "-d", "classes", source], cwd=folder, check=True)
    subprocess.run([tools / "jar", "-c", "-f", "app.jar", *jar_flags, "-C", "classes", "."], cwd=folder, check=True)


def test_the_java_example(firesteel, tmp_path):
    build_jar(firesteel, tmp_path, EXAMPLES / "harbour" / "PortFees.java")
    result = firesteel("submit", "--class", "harbour.PortFees", "app.jar", VISITS, "fees")
    assert (result.stderr, result.returncode) == ("", 0)
    assert (
        result.stdout == "Bergen: 3 visits, 220 in fees\nCadiz: 2 visits, 130 in fees\nHobart: 1 visits, 40 in fees\n"
    )
    assert sorted(pyarrow.parquet.read_table(tmp_path / "fees")["fees"].to_pylist()) == [40, 130, 220]
    assert firesteel("submit", "--class", "harbour.PortFees", "app.jar").returncode == 2
    assert "at harbour.PortFees.main" in firesteel("submit", "--class", "harbour.PortFees", "app.jar", "no", "x").stderr


def test_a_java_application_gets_its_settings_and_files_and_fails_at_its_own_line(firesteel, tmp_path):
    (tmp_path / "Job.java").write_text("""import dev.firesteel.api.*;
        public class Job { public static void main(String[] arguments) {
            var conf = new SparkConf().set("b", "code").set("spark.driver.memory", "2g").registerKryoClasses(Job.class);
            var spark = SparkSession.builder().config(conf).getOrCreate();
            for (var key : arguments) System.out.print(spark.conf().get(key) + " ");
            System.out.print(spark.read().text(SparkFiles.get("visits.csv")).count());
            spark.range(1).select("nope");
        }}""")
    build_jar(firesteel, tmp_path, "Job.java", "--main-class", "Job")
    keys = ["a", "b", "spark.app.name", "spark.driver.memory", "spark.kryo.classesToRegister"]
    result = firesteel(
        "submit", "-c", "a=é", "-c", "b=flag", "--driver-memory", "600m", "--files", VISITS, "app.jar", *keys
    )
    assert (result.stdout, result.returncode) == ("é code Job 600m Job 8", 1)
    assert "keep their values: spark.driver.memory" in result.stderr
    assert "UNRESOLVED_COLUMN" in result.stderr
    assert "Job.java:7" in result.stderr


def test_the_sql_example(firesteel):
    result = firesteel("sql", "--header", "-d", f"visits={VISITS}", "-f", EXAMPLES / "busiest_ports.sql")
    assert result.stdout == "port\tvisits\ttonnes\nBergen\t3\t1425\nCadiz\t2\t930\nHobart\t2\t305\n"


def test_the_python_example(firesteel):
    result = firesteel("submit", EXAMPLES / "voyages.py", VISITS, "voyages")
    assert [line.replace("|", " ").split() for line in result.stdout.splitlines()[3:7]] == [
        ["Aurora", "Bergen", "1", "Cadiz"],
        ["Aurora", "Cadiz", "2", "Hobart"],
        ["Petrel", "Cadiz", "2", "Hobart"],
        ["Tern", "Bergen", "2", "Bergen"],
    ]


def test_the_demo(firesteel):
    printed = firesteel(EXAMPLES / "demo.py").stdout
    assert "|Bergen|large|166668|  366.97|" in printed
    assert "|Hobart|8321|419.28|" in printed


def test_a_misspelt_option_is_pointed_out(firesteel):
    view = f"CREATE TEMP VIEW v USING csv OPTIONS (path '{VISITS}', headers true, escapeQuotes true, mode 'FAILFAST')"
    assert firesteel("sql", input=view).stderr == (
        "firesteel: warning: There is no option headers, so it has no effect. Did you mean header?\n"
    )
