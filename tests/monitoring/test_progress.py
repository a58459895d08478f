"""The progress bar."""

import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

SLOW = """
import time
spark.range(3).count()
print("quick")
print(len(spark.range(0, 8, 1, 2).select(F.udf(lambda n: time.sleep(0.6))("id")).collect()), "rows")
"""


def test_a_bar_in_a_terminal_and_none_in_a_pipe(program, tmp_path):
    piped = program(SLOW)
    assert (piped.stdout, piped.stderr) == ("quick\n8 rows\n", "")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    shown = b""
    with subprocess.Popen([sys.executable, "program.py"], cwd=tmp_path, stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # how Linux reports the end
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    first, *bars, cleared, last = shown.decode().replace("\r\n", "\n").split("\r")
    assert (first, cleared.strip(), last) == ("quick\n", "", "8 rows\n")
    assert any(bar.startswith("collect at program.py:7, stage 1") and "/2 tasks" in bar for bar in bars)


def test_a_bar_in_the_cell_that_runs(tmp_path):
    start = "from firesteel.sql import SparkSession, functions as F\nspark = SparkSession.builder.getOrCreate()"
    notebook = new_notebook(cells=[new_code_cell(start), new_code_cell(SLOW)])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    first, second = ("".join(output.text for output in cell.outputs) for cell in notebook.cells)
    assert first == ""
    assert "tasks [" in second
