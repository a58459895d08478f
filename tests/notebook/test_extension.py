"""`%load_ext firesteel`, in a real kernel."""

import html
import re

import nbformat
import pytest
from nbclient import NotebookClient

from build_support.toolchain import ROOT

PLOTLY = "application/vnd.plotly.v1+json"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    client = NotebookClient(nbformat.v4.new_notebook(), allow_errors=True, resources={"metadata": {"path": folder}})
    with client.setup_kernel():
        # The extension must leave the choice of the engine's settings to a later cell.
        outputs(client, "%load_ext firesteel\nfrom pyspark.sql import SparkSession")
        outputs(client, "SparkSession.builder.master('local[3]').getOrCreate();")
        yield client


def outputs(kernel, source):
    kernel.nb.cells.append(cell := nbformat.v4.new_code_cell(source))
    return kernel.execute_cell(cell, len(kernel.nb.cells) - 1).outputs


@pytest.fixture
def run(kernel):
    """What a cell shows: an error's text, a chart's kind, a table's rows and footer, or plain text."""

    def summary(output):
        if output.output_type == "error":
            return f"{output.ename}: {output.evalue}"
        if PLOTLY in output.get("data", {}):
            return output.data[PLOTLY]["data"][0]["type"]
        if page := output.get("data", {}).get("text/html"):
            rows = [list(map(html.unescape, re.findall("<td.*?>(.*?)</td>", line))) for line in page.splitlines()]
            return [*filter(None, rows), re.findall("<small>(.*)</small>$", page)[0]]
        return output.get("text") or output.data["text/plain"]

    return lambda source: [summary(output) for output in outputs(kernel, source)]


def test_the_example(run):
    cells = nbformat.read(ROOT / "examples/harbour.ipynb", 4).cells
    shown = [each for cell in cells[2:] if cell.cell_type == "code" for each in run(cell.source)]
    assert [each[-1] if isinstance(each, list) else each for each in shown] == [
        *["The first 20 rows", "4 rows", "bar", "348 rows", "scatter"],
        *["bar", "scatter", "The first 1,000 rows", "scatter", "pie", "box"],
    ]


def test_spark_is_the_session_that_a_later_cell_set_up(run):
    assert run("isinstance(spark, SparkSession), sc.master, sc.range(4).sum()") == ["(True, 'local[3]', 6)"]


@pytest.mark.parametrize("head", ["%%sql\n", "%sql\n", "\n%sql  \r\n", "%%sql "])
def test_a_cell_of_statements(run, head):
    statements = (
        "CREATE OR REPLACE TEMP VIEW v AS\nSELECT '😀;' AS a; -- it's; fine\n;SELECT a, '{a} $a' FROM v; /* ; */"
    )
    assert run(head + statements) == [[["😀;", "{a} $a"], "1 row"]]
    assert run("_sqldf.first().a") == ["'😀;'"]


def test_a_line_gives_a_frame_and_variables_are_values(run):
    source = (
        """word, n = "' OR 1=1 --", 2\nfound = %sql SELECT :word AS w, ':n {n}' FROM range(9) WHERE id = :n\nfound"""
    )
    assert run(source) == [[["' OR 1=1 --", ":n {n}"], "1 row"]]
    assert run("%sql DROP VIEW IF EXISTS nothing") == []


@pytest.mark.parametrize(
    ("sql", "said"),
    [("SELECT :unknown", "UNBOUND_SQL_PARAMETER"), ("SELECT 1 / id FROM range(2)", "DIVIDE_BY_ZERO"), ("--", "no SQL")],
)
def test_mistakes(run, sql, said):
    (shown,) = run(f"%%sql\n{sql}")
    assert said in shown


def test_names_and_cells_stay_text(kernel):
    (output,) = outputs(kernel, "spark.sql('''SELECT '<script>' AS `<img>`, named_struct('<svg>', 1)''')")
    assert "&lt;script&gt;" in output.data["text/html"]
    assert not re.search("<(script|img|svg)", output.data["text/html"])


def test_eager_evaluation_can_be_turned_off(run):
    key = "'spark.sql.repl.eagerEval.enabled'"
    assert run(f"spark.conf.set({key}, False)\nspark.range(1)") == ["DataFrame[id: bigint]"]
    assert run(f"spark.conf.unset({key})\nspark.range(1)") == [[["0"], "1 row"]]


def test_display(run):
    assert run("display(3, spark.range(1))") == ["3", [["0"], "1 row"]]
    assert run("display({'text/plain': 'raw'}, raw=True)") == ["raw"]
    assert len(run("display(spark.range(4).selectExpr('id % 2', 'id'))")) == 1, "labels repeat, so there is no chart"
    assert run("display(spark.range(2000).selectExpr('id AS a', 'id').sort('id', ascending=False))")[0][0] == [
        "1999",
        "1999",
    ]
    assert "need its `kind`" in run("display(spark.range(1), x='id')")[0]


def test_a_terminal_gets_text(run):
    source = """
formatter = get_ipython().display_formatter
before, formatter.active_types = formatter.active_types, ["text/plain"]
display(spark.range(1))
formatter.active_types = before"""
    assert run(source) == ["+---+\n| id|\n+---+\n|  0|\n+---+\n"]
