"""`firesteel sql` and `firesteel shell`."""

import os
import pty
import subprocess
import sys

import pytest


def at_a_terminal(command, typed, folder):
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    try:
        command = [sys.executable, "-m", "firesteel", command]
        return subprocess.run(command, cwd=folder, stdin=theirs, capture_output=True, text=True, timeout=60)
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize(
    ("script", "statements"),
    [
        ("a;;b ;\n-- c; d\n", [("a", 1, True), ("b", 1, True)]),
        ("'😀;\\';' `;`;\n/* ; /* ; */ ; */ b -- it's;", [("'😀;\\';' `;`", 1, True), ("b", 2, False)]),
        ("a; b 'c; d;", [("a", 1, True), ("b 'c; d;", 1, False)]),
        ("a;\n/* b; c;", [("a", 1, True), ("/* b; c;", 2, False)]),
    ],
)
def test_only_a_bare_semicolon_ends_a_statement(spark, script, statements):
    assert [tuple(each.values()) for each in spark._jsession.splitStatements(script)] == statements


def test_a_script_prints_rows_and_stops_at_its_first_error(firesteel, tmp_path):
    (tmp_path / "first.sql").write_text("\ufeffCREATE TEMP VIEW t AS SELECT id FROM range(${n});")
    script = "SELECT id, id, NULL, array(id), '${other}' FROM t ORDER BY 1;\n\nSELECT nope FROM t;\nSELECT 1"
    result = firesteel("sql", "-i", "first.sql", "--hivevar", "n=2", "-e", f"-- notes\n{script}")
    assert (result.stdout, result.returncode) == ("0\t0\tNULL\t[0]\t${other}\n1\t1\tNULL\t[1]\t${other}\n", 1)
    assert result.stderr.startswith("-e, line 4: [UNRESOLVED_COLUMN")


def test_the_sql_prompt_gathers_lines_and_outlives_an_error(tmp_path):
    result = at_a_terminal("sql", "SELECT nope;\nSELECT 'a;\nb' -- c\nAS x; SELECT 7\n* 6;\nexit\n", tmp_path)
    assert result.returncode == 0
    assert result.stderr.startswith("[UNRESOLVED_COLUMN")
    assert "|a;\\nb|" in result.stdout
    assert "|42     |" in result.stdout


def test_the_shell_has_a_session_whose_workers_run_what_is_typed(tmp_path):
    typed = "1 / 0\ndef twice(n):\n  return 2 * n\n\nsc.range(3).map(twice).collect(), sc.appName\nexit(4)\n"
    result = at_a_terminal("shell", typed, tmp_path)
    assert result.returncode == 4
    assert "([0, 2, 4], 'firesteel shell')" in result.stdout
