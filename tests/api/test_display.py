"""`show`, `printSchema`, `explain` and the notebook's table."""

import textwrap

import pytest

from firesteel.errors import IllegalArgumentException


@pytest.fixture(scope="module")
def frame(spark):
    rows = [(1, "a\nb\t日本語", None, [1, 2], b"ab"), (2, "x" * 30, 1.5, None, None)]
    return spark.createDataFrame(rows, "i int, s string, d double, a array<int>, b binary")


@pytest.fixture
def printed(capsys):
    return lambda: capsys.readouterr().out


def text(block):
    return textwrap.dedent(block).removeprefix("\n")


def test_cells_are_escaped_cut_and_aligned_by_their_width_on_a_terminal(frame, printed):
    frame.show()
    assert printed() == text(r"""
        +---+--------------------+----+------+-------+
        |  i|                   s|   d|     a|      b|
        +---+--------------------+----+------+-------+
        |  1|        a\nb\t日本語|NULL|[1, 2]|[61 62]|
        |  2|xxxxxxxxxxxxxxxxx...| 1.5|  NULL|   NULL|
        +---+--------------------+----+------+-------+

    """)


def test_whole_cells_are_aligned_left(frame, printed):
    frame.show(1, False)
    assert printed() == text(r"""
        +---+------------+----+------+-------+
        |i  |s           |d   |a     |b      |
        +---+------------+----+------+-------+
        |1  |a\nb\t日本語|NULL|[1, 2]|[61 62]|
        +---+------------+----+------+-------+
        only showing top 1 row
    """)


def test_a_very_narrow_cell_has_no_room_for_dots(frame, printed):
    frame.show(1, 3)
    assert printed().splitlines()[3] == r"|  1|a\n|NUL|[1,|[61|"


def test_a_cut_never_leaves_half_a_character(spark, printed):
    spark.createDataFrame(["😀" * 13], "string").show()
    assert printed().splitlines()[3] == "|" + "😀" * 8 + "?...|"


def test_vertical(frame, printed):
    frame.select("i", "s").show(1, False, True)
    assert printed() == "-RECORD 0-----------\n i   | 1            \n s   | a\\nb\\t日本語 \nonly showing top 1 row\n"


def test_no_rows_and_no_columns(frame, printed):
    frame.select("i").show(-1)
    frame.limit(0).show(vertical=True)
    frame.select().show()
    assert printed() == "+---+\n|  i|\n+---+\n+---+\nonly showing top 0 rows\n(0 rows)\n++\n||\n++\n||\n||\n++\n\n"


def test_the_notebooks_table_keeps_text_as_text(session):
    frame = session.createDataFrame([("<b>&",), ("x",)], ["<i>"])
    assert (frame._repr_html_(), repr(frame)) == (None, "DataFrame[<i>: string]")
    session.conf.set("spark.sql.repl.eagerEval.enabled", True)
    session.conf.set("spark.sql.repl.eagerEval.maxNumRows", 1)
    assert frame._repr_html_() == text("""
        <table border='1'>
        <tr><th>&lt;i&gt;</th></tr>
        <tr><td>&lt;b&gt;&amp;</td></tr>
        </table>
        only showing top 1 row
    """)


@pytest.mark.parametrize(
    ("mode", "headings"),
    [
        ("simple", ["Physical Plan"]),
        ("formatted", ["Physical Plan"]),
        ("cost", ["Optimized Logical Plan", "Physical Plan"]),
        ("EXTENDED", ["Parsed Logical Plan", "Analyzed Logical Plan", "Optimized Logical Plan", "Physical Plan"]),
    ],
)
def test_explain_has_sparks_headings(spark, printed, mode, headings):
    spark.range(9).where("id > 3").explain(mode)
    assert [line.strip("= ") for line in printed().splitlines() if line.startswith("== ")] == headings


def test_an_unknown_mode_of_explain_is_refused(spark):
    with pytest.raises(IllegalArgumentException, match="simple, extended"):
        spark.range(1).explain("verbose")
