"""Compiled functions against CPython. `FIRESTEEL_CASES=100000` makes the random test long."""

import linecache
import math
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firesteel.errors import PythonException
from firesteel.sql import functions as F

SCHEMA = "i long, j long, x double, y double, s string, t string"
ROWS_PER_FUNCTION = 12

edges = [0, 1, -1, 2, -3, 7, 100, 2**31, 2**53, 2**53 + 1, 2**63 - 1, -(2**63)]
ints = st.sampled_from(edges) | st.integers(-(2**63), 2**63 - 1) | st.integers(-20, 20)
floats = (
    st.sampled_from([0.0, -0.0, 0.5, 2.5, -1.5, 2.675, 1e16, math.nan, math.inf]) | st.floats() | st.floats(-99, 99)
)
texts = st.sampled_from(["", "a", " Ab c ", "a,b,,c", "12", "-7", "1e3", "1_0", "É ß", "İ", "\x1c", "😀a"]) | st.text(
    max_size=6
)
rows = st.tuples(*(st.one_of(st.none(), kind, kind, kind) for kind in (ints, ints, floats, floats, texts, texts)))

#: For each type, the ways to write a value of it. A capital stands for an operand of that type.
GRAMMAR = {
    "I": [
        *(f"(I {operator} I)" for operator in ("+", "-", "*", "//", "%", "&")),
        *("abs(I)", "(-I)", "(I ** 2)", "min(I, I)", "max(I, I)", "len(S)", "int(X)", "int(S)", "round(X)", "int(B)"),
        *("math.floor(X)", "S.find(S)", "S.count(S)", "len(S.split())", "len(S.split(S))", "(I if B else I)"),
        *("(I or I)", "CODES.get(S, I)", "CODES[S]", "[3, 5, 8][I]", "double(I)"),
    ],
    "X": [
        *(f"(X {operator} X)" for operator in ("+", "-", "*", "/", "//", "%")),
        *(
            "(I / I)",
            "(X * I)",
            "(I - X)",
            "abs(X)",
            "(-X)",
            "(X ** 2)",
            "max(X, X)",
            "min(X, X)",
            "float(I)",
            "float(S)",
        ),
        *(
            "round(X, 2)",
            "math.sqrt(X)",
            "math.log(X)",
            "math.exp(X)",
            "math.atan2(X, X)",
            "(X if B else X)",
            "(max(X, 0) / 3)",
        ),
    ],
    "S": [
        *(f"S.{method}()" for method in ("lower", "upper", "strip", "lstrip", "title", "capitalize")),
        *(
            "(S + S)",
            "S[I]",
            "S[I:]",
            "S[:I]",
            "S[I:I]",
            "S.rstrip(S)",
            "S.replace(S, S)",
            "S.split(S)[I]",
            "S.split()[I]",
        ),
        *("str(I)", "str(X)", "str(B)", "S.zfill(5)", "(S if B else S)", "(S or S)", "'-'.join([S, S])"),
        *("f'{i}:{x:.2f}'", "f'{j:05d}{s}'"),
    ],
    "B": [
        *(
            f"({pair[0]} {operator} {pair[1]})"
            for operator in ("<", ">=", "==", "!=")
            for pair in ("II", "XX", "IX", "SS")
        ),
        *("(I < I <= I)", "(B and B)", "(B or B)", "(not S)", "(not X)", "(I is None)", "(S is not None)", "(S in S)"),
        *(
            "(S in CODES)",
            "(I not in (1, 7, None))",
            "S.startswith(S)",
            "S.isdigit()",
            "S.isalpha()",
            "math.isnan(X)",
            "(S == I)",
        ),
    ],
}
LEAVES = {
    "I": ["i", "j", "(0)", "(-1)", "(3)"],
    "X": ["x", "y", "(0.5)", "(-2.0)"],
    "S": ["s", "t", "','", "'a'"],
    "B": ["(i is None)", "(s == t)"],
}
TYPES = {"I": "long", "X": "double", "S": "string", "B": "boolean"}


@st.composite
def expressions(draw, kind, depth=3):
    if depth == 0 or draw(st.integers(0, 4)) == 0:
        return draw(st.sampled_from(LEAVES[kind]))
    form = draw(st.sampled_from(GRAMMAR[kind])).replace("CODES", "codes")
    return "".join(draw(expressions(part, depth - 1)) if part in GRAMMAR else part for part in form)


@st.composite
def sources(draw):
    kind = draw(st.sampled_from(sorted(TYPES)))
    test, result, other = draw(expressions("B")), draw(expressions(kind)), draw(expressions(kind))
    body = draw(
        st.sampled_from(
            [
                f"return {result}",
                f"if {test}:\n        return {result}\n    return {other}",
                f"if x is None or s is None:\n        return None\n    return {result}",
                f"value = {other}\n    if {test}:\n        value = {result}\n    return value",
                f"for n in (1, 2):\n        if j == n:\n            return {other}\n    return {result}",
            ]
        )
    )
    return (
        "import math\ncodes = {'a': 1, '': 0}\ndef double(n):\n    return 2 * n\n"
        f"def f(i, j, x, y, s, t):\n    {body}\n",
        TYPES[kind],
    )


def define(source):
    name = f"<generated {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    scope = {"__name__": "__main__"}
    exec(compile(source, name, "exec"), scope)
    return scope["f"]


def outcome(function, row):
    """The result as text, which tells -0.0 from 0.0; or the name of the exception."""
    try:
        result = function(*row)
    except Exception as error:
        return False, type(error).__name__
    return (False, "cannot be kept") if type(result) is int and not -(2**63) <= result < 2**63 else (True, repr(result))


def plan_of(frame):
    return frame._jdf.explainString("simple")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@settings(
    max_examples=int(os.environ.get("FIRESTEEL_CASES", "1800")) // ROWS_PER_FUNCTION,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(sources(), st.lists(rows, min_size=ROWS_PER_FUNCTION, max_size=ROWS_PER_FUNCTION))
def test_results_and_exceptions_are_cpythons(spark, source, data):
    function = define(source[0])
    column = F.udf(function, source[1])(*"ijxyst")
    outcomes = [(row, *outcome(function, row)) for row in data]
    frame = spark.createDataFrame([row for row, fine, _ in outcomes if fine], SCHEMA).select(column)
    always_raises = "no way to a result" in plan_of(frame) and not any(fine for _, fine, _ in outcomes)
    assert "f is compiled" in plan_of(frame) or always_raises
    assert [repr(value) for (value,) in frame.collect()] == [text for _, fine, text in outcomes if fine]
    for row, _, name in [each for each in outcomes if not each[1]][:2]:
        with pytest.raises(PythonException, match=name):
            spark.createDataFrame([row], SCHEMA).select(column).collect()


def test_a_guarded_function_needs_no_worker(spark):
    def fee(amount):
        if amount is None:
            return 0
        return amount * 0.25 if amount > 100 else 1

    frame = spark.createDataFrame([(None,), (4.0,), (400.0,)], "amount double").select(F.udf(fee, "double")("amount"))
    assert "EvalPython" not in plan_of(frame)
    assert [value for (value,) in frame.collect()] == [0.0, 1.0, 100.0]


def test_explain_names_the_line_that_is_in_the_way(spark):
    def noisy(n):
        print(n)

    line = noisy.__code__.co_firstlineno + 1
    assert f"noisy is not compiled, because of line {line}: `print(n)`" in plan_of(
        spark.range(1).select(F.udf(noisy)("id"))
    )


def test_two_lambdas_on_one_line_are_told_apart(spark):
    up, down = F.udf(lambda n: n + 1, "long"), F.udf(lambda n: n - 1, "long")
    frame = spark.range(1).select(up("id"), down("id"))
    assert "not compiled" not in plan_of(frame)
    assert tuple(frame.first()) == (1, -1)


def test_source_that_has_changed_is_not_trusted(spark):
    function = define("def f(n):\n    return n + 1\n")
    linecache.cache[function.__code__.co_filename][2][1] = "    return n + 2\n"
    frame = spark.range(1).select(F.udf(function, "long")("id"))
    assert "not compiled" in plan_of(frame)
    assert frame.first()[0] == 1


def test_captured_values_are_fixed_at_the_first_use(spark):
    rates = {0: 5}
    rate = F.udf(lambda n: rates[n], "long")
    frame = spark.range(1).select(rate("id"))
    rates[0] = 6
    assert frame.first()[0] == spark.range(1).select(rate("id")).first()[0] == 5


def test_dates_defaults_keywords_and_loops(spark):
    def label(day, name, prefix="q"):
        first, last = name.split(" ")
        for limit, quarter in {3: 1, 6: 2, 9: 3}.items():
            if day.month <= limit:
                return f"{prefix}{quarter} {last} {day.weekday()}"
        return first if any(word in name for word in ("x", "y")) else None

    rows = spark.sql(
        "VALUES (DATE '2030-05-06', 'a b'), (DATE '2030-12-01', 'x z'), (DATE '2030-12-01', 'a z') t(d, n)"
    )
    frame = rows.select(F.udf(label)("d", name="n"))
    assert "label is compiled" in plan_of(frame)
    assert [value for (value,) in frame.collect()] == ["q2 b 0", "x", None]


@pytest.mark.parametrize(
    "condition",
    [
        lambda: F.udf(lambda n: n >= 390, "boolean")("id"),
        lambda: F.udf(lambda n: "late" if n >= 390 else "early")("id") == "late",
        lambda: F.udf(lambda x: x is not None and x < -389.5, "boolean")("below"),
    ],
)
def test_a_filter_on_a_simple_function_skips_row_groups(spark, tmp_path, condition):
    spark.range(0, 400, 1, 4).withColumn("below", -F.col("id") / 1).write.parquet(str(tmp_path / "rows"))
    frame = spark.read.parquet(str(tmp_path / "rows")).where(condition())
    assert len(frame.collect()) == 10
    assert "row_groups_read=1," in frame._jdf.explainString("formatted").replace("}", ",")
