"""`python -m firesteel`, with programs that start no engine."""

import subprocess
import sys

import pytest

from firesteel._gateway.training import train


def test_a_script_gets_firesteel_under_both_names_with_its_arguments_and_its_neighbours(firesteel, tmp_path):
    (tmp_path / "jobs").mkdir()
    (tmp_path / "jobs" / "neighbour.py").write_text("from pyspark.sql.types import Row")
    (tmp_path / "jobs" / "job.py").write_text(
        "import sys, pyspark, neighbour, firesteel.sql.types\n"
        "print(neighbour.Row is firesteel.sql.types.Row, pyspark.__version__, __name__, sys.argv[1:])\n"
        "sys.exit(7)"
    )
    result = firesteel("jobs/job.py", "--help", "a b")
    assert (result.stdout, result.returncode) == ("True 4.1.2 __main__ ['--help', 'a b']\n", 7)


def test_a_module_and_its_child_processes_get_firesteel(firesteel, tmp_path):
    (tmp_path / "job.py").write_text(
        "import subprocess, sys\n"
        "subprocess.run([sys.executable, '-c', 'import pyspark.sql; print(pyspark.sql.__name__)'])"
    )
    assert firesteel("-m", "job").stdout == "firesteel.sql\n"


def test_the_installed_command_finds_modules_in_the_current_folder(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "command").write_text("from firesteel.__main__ import main; main()")
    (tmp_path / "job.py").write_text("raise SystemExit(7)")
    assert subprocess.run([sys.executable, "bin/command", "-m", "job"], cwd=tmp_path).returncode == 7


def test_a_traceback_starts_in_the_script(firesteel, tmp_path):
    (tmp_path / "job.py").write_text("1 / 0")
    result = firesteel("job.py")
    assert result.returncode == 1
    assert result.stderr.count("File ") == 1
    assert 'job.py", line 1' in result.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "name a script or a module"),
        (["absent.py"], "there is no file 'absent.py'"),
        (["-m", "absent"], "there is no module 'absent'"),
        (["--master", "local"], "unknown option '--master'"),
    ],
)
def test_a_wrong_command_is_refused_with_the_usage(firesteel, arguments, reason):
    result = firesteel(*arguments)
    assert result.returncode == 2
    assert result.stderr.startswith(f"firesteel: {reason}\n\nusage:")


def test_the_training_queries_run(session, tmp_path):
    train(session, tmp_path)
    assert session.table("sales").count() == session.read.parquet(str(tmp_path / "sales")).count() > 0
