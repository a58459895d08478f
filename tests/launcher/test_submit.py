"""`firesteel submit` with Python applications."""

import tarfile
import zipfile

import pytest

from firesteel._cluster import jobs
from firesteel._commands import properties, submit


def test_code_wins_over_flags_and_flags_over_the_file_and_files_reach_the_workers(firesteel, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "tariff.py").write_text("def double(n): return 2 * n")
    with zipfile.ZipFile(tmp_path / "lib" / "more.zip", "w") as archive:
        archive.writestr("zipped/__init__.py", "OFFSET = 100")
    (tmp_path / "rate one.txt").write_text("7")
    with tarfile.open(tmp_path / "tables.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "rate one.txt", "rate")
    (tmp_path / "job.conf").write_bytes(b"\xef\xbb\xbfa file\r\nb = file\r\nc:file\r\nspark.master local[1]\r\n")
    (tmp_path / "job.py").write_text("""
import sys, tariff, zipped
from pyspark import SparkConf, SparkFiles
from pyspark.sql import SparkSession
spark = SparkSession.builder.config("c", "code").getOrCreate()
sc = spark.sparkContext
print(*map(spark.conf.get, "abc"), sc.defaultParallelism, sc.appName, SparkConf().get("b"), SparkConf(False).getAll())
read = lambda name: int(open(SparkFiles.get(name)).read())
print(sc.range(1, 2).map(lambda n: (tariff.double(n), zipped.OFFSET, read("rate one.txt"), read("t/rate"))).first())
print(sys.argv[1:])
sys.exit(3)
""")
    result = firesteel(
        *("submit", "--master", "local[3]", "--conf", "spark.master=local[2]", "--conf", "b=x=y", "-c", "c=flag"),
        *("--properties-file=job.conf", "--driver-java-options", "-Dtide=low", "--py-files", "lib/tariff.py,lib/*.zip"),
        *("--files", "rate one.txt", "--archives", "tables.tar.gz#t", "job.py", "--master", "--", "a b"),
    )
    assert (result.stderr, result.returncode) == ("", 3)
    assert result.stdout.splitlines() == [
        "file x=y code 3 job.py x=y []",
        "(2, 100, 7, 7)",
        "['--master', '--', 'a b']",
    ]


def test_a_failure_shows_the_scripts_frames_and_secrets_stay_hidden(firesteel, tmp_path):
    (tmp_path / "job.py").write_text("1 / 0")
    result = firesteel("submit", "-v", "--name", "tides", "--conf", "fs.s3a.secret.key=hunter", "job.py")
    assert (result.returncode, result.stderr.count("File ")) == (1, 1)
    assert result.stderr.startswith("fs.s3a.secret.key=(hidden)\nspark.app.name=tides\n")


def test_properties_are_read_as_java_reads_them():
    text = "# a \\\na  1 \n ! b 2\nc=x=y # z\nd : 1,\\\n    2\ne\n\nf\\ g=C:\\\\\nh=\\u00e9\\t"
    assert properties.parse(text) == {"a": "1", "c": "x=y # z", "d": "1,2", "e": "", "f g": "C:\\", "h": "é\t"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lib").mkdir()
    for name in ("job.py", "job.sql", "lib/job.py", "lib/a.py", "lib/b.txt", "lib/c.zip"):
        (tmp_path / name).touch()
    with zipfile.ZipFile(tmp_path / "app.jar", "w") as jar:
        jar.writestr("harbour/Main.class", "")
    return tmp_path


def test_cluster_mode_hands_over_the_same_command_with_its_files(folder, monkeypatch):
    (folder / "lib" / "job.conf").write_text("spark.files lib/b.txt")
    handed = []
    monkeypatch.setattr(jobs, "submit", lambda *both: handed.extend(both) or 5)
    flags = "--master ray --deploy-mode cluster --num-executors 4 --py-files lib/a.py --archives lib/c.zip#c -c k=v"
    with pytest.raises(SystemExit, match="5"):
        submit.prepare([*flags.split(), "--properties-file", "lib/job.conf", "lib/job.py", "lib/b.txt"])
    assert " ".join(handed[0]) == (
        "--master ray --deploy-mode client --num-executors 4 --py-files a.py --files b.txt --archives c.zip#c "
        "--properties-file job.conf --conf k=v job.py lib/b.txt"
    )
    assert handed[1] == [str(folder / "lib" / name) for name in ("a.py", "b.txt", "c.zip", "job.conf", "job.py")]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "name a Python script or a jar"),
        ("absent.py", "there is no file 'absent.py'"),
        ("--mastr local job.py", "unrecognized arguments: --mastr"),
        ("--conf spark.master job.py", "'spark.master' is not KEY=VALUE"),
        ("--files lib/b.txt,absent job.py", "there is no file 'absent', which --files names"),
        ("--files s3a://bucket/b.txt job.py", "--files takes files of this machine"),
        ("--properties-file absent job.py", "cannot read 'absent'"),
        ("--deploy-mode remote job.py", "client or cluster, not 'remote'"),
        ("--deploy-mode cluster job.py", "needs --master ray"),
        ("--deploy-mode cluster --master ray --py-files lib/job.py job.py", "would have the same name"),
        ("--class Main job.py", "'job.py' is not a jar"),
        ("--class Main app.jar", "the name with its package: harbour.Main"),
        ("lib", "'lib' is a folder"),
        ("job.sql", "Run it with `firesteel sql -f`"),
        ("app.jar", "names no Main-Class"),
    ],
)
def test_a_wrong_command_is_refused(folder, capsys, arguments, reason):
    with pytest.raises(SystemExit, match="2"):
        submit.prepare(arguments.split())
    assert reason in capsys.readouterr().err
