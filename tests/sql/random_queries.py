"""Makes up queries over small tables with nulls, in the SQL that Firesteel and DuckDB share.

Every query has one right answer: a limit or a frame of rows comes with an order that leaves no ties between different
rows. All columns of a derived table are integers but the last, which is text.
"""

import itertools
import random

TABLES = {"few": 4, "several": 9, "many": 23, "bare": 0}
NUMBERS = ["a", "b", "c"]
COLUMNS = [*NUMBERS, "s"]
JOINS = ["JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN", "ANTI JOIN"]
SET_OPERATIONS = ["UNION ALL", "UNION", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"]
COMPARISONS = ["=", "=", "<", "<=", ">", ">=", "<>", "IS NOT DISTINCT FROM"]
TEXTS = ["", "ebb", "flood", "Ebb", "neap tide at the north pier"]


def rows_of(table):
    draw = random.Random(table)

    def value(choices):
        return None if draw.random() < 0.2 else draw.choice(choices)

    return [(value(range(4)), value(range(-2, 7)), value(range(40)), value(TEXTS)) for _ in range(TABLES[table])]


class Queries(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.names = (f"t{number}" for number in itertools.count())

    def pick(self, *makers):
        return self.choice(makers)()

    def column(self, tables):
        return f"{self.choice(tables)}.{self.choice(NUMBERS)}"

    def number(self, tables, depth=2):
        if depth == 0 or self.random() < 0.55:
            return self.column(tables) if self.random() < 0.8 else str(self.randrange(5))
        first, second = self.number(tables, depth - 1), self.number(tables, depth - 1)
        return self.pick(
            lambda: f"({first} {self.choice('+-')} {second})",
            lambda: f"({first} * {self.randrange(3)} % 5)",
            lambda: f"coalesce({first}, {second})",
            lambda: f"nullif({first}, {second})",
            lambda: f"length({self.choice(tables)}.s)",
            lambda: f"CASE WHEN {self.condition(tables, depth - 1)} THEN {first} ELSE {second} END",
        )

    def condition(self, tables, depth=2):
        if depth > 0 and self.random() < 0.4:
            first, second = self.condition(tables, depth - 1), self.condition(tables, depth - 1)
            return self.choice([f"({first} AND {second})", f"({first} OR {second})", f"(NOT {first})"])
        value, negation = self.number(tables, depth), self.choice(["", "NOT"])
        return self.pick(
            lambda: f"({value} {self.choice(COMPARISONS)} {self.number(tables, depth)})",
            lambda: f"({value} {self.choice(COMPARISONS)} {self.randrange(5)})",
            lambda: f"({value} IS {negation} NULL)",
            lambda: f"({value} {negation} IN (1, 3, {self.choice(['2', 'NULL'])}))",
            lambda: f"({value} {negation} BETWEEN 1 AND {self.column(tables)})",
            lambda: f"({self.choice(tables)}.s {negation} LIKE '{self.choice(['%b', 'f%', '%o%', '_bb'])}')",
            lambda: f"({self.choice(tables)}.s {self.choice(COMPARISONS)} '{self.choice(TEXTS)}')",
        )

    def link(self, left, right):
        key = self.pick(
            lambda: f"{self.column(left)} = {self.column([right])}",
            lambda: f"{self.choice(left)}.s = {right}.s",
            lambda: f"{self.column(left)} {self.choice(COMPARISONS)} {self.column([right])}",
        )
        return key if self.random() < 0.6 else f"{key} AND {self.condition([*left, right], 1)}"

    def table(self, depth):
        name = next(self.names)
        source = (
            f"({self.query(depth - 1)})"
            if depth > 0 and self.random() < 0.45
            else self.choices(list(TABLES), [5, 5, 3, 1])[0]
        )
        return f"{source} AS {name}", name

    def source(self, depth):
        text, name = self.table(depth)
        tables = [name]
        for _ in range(self.choice([0, 0, 1, 1, 2])):
            (other, name), kind = self.table(depth), self.choice(JOINS)
            text += f" {kind} {other} ON {self.link(tables, name)}"
            tables += [name] * (kind not in ("SEMI JOIN", "ANTI JOIN"))
        tests = [self.condition(tables)] * (self.random() < 0.5) + [self.tested(tables)] * (self.random() < 0.3)
        return f"FROM {text}{' WHERE ' * bool(tests)}{' AND '.join(tests)}", tables

    def inner(self, tables):
        text, name = self.table(0)
        return f"FROM {text} WHERE {self.link(tables, name) if self.random() < 0.75 else self.condition([name])}", [
            name
        ]

    def scalar(self, tables):
        source, own = self.inner(tables)
        return f"(SELECT {self.aggregate(own)} {source})"

    def tested(self, tables):
        (source, own), negation = self.inner(tables), self.choice(["", "NOT"])
        return self.pick(
            lambda: f"{negation} EXISTS (SELECT 1 {source})",
            lambda: f"({negation} EXISTS (SELECT 1 {source}) OR {self.condition(tables, 0)})",
            lambda: f"{self.column(tables)} {negation} IN (SELECT {self.column(own)} {source})",
            lambda: f"{self.column(tables)} {self.choice(COMPARISONS)} {self.scalar(tables)}",
        )

    def aggregate(self, tables):
        name = self.choice(["count", "sum", "min", "max"])
        call = f"{name}({self.choice(['', '', 'DISTINCT '])}{self.number(tables, 1)})"
        filtered = f"{call} FILTER (WHERE {self.condition(tables, 0)})"
        return f"CAST({self.choice(['count(*)', call, call, filtered])} AS BIGINT)"

    def window(self, tables):
        key, value = self.column(tables), self.column(tables)
        everything = ", ".join(f"{table}.{column} NULLS FIRST" for table in tables for column in COLUMNS)
        edges = self.choice(
            ["2 PRECEDING AND CURRENT ROW", "1 PRECEDING AND 3 FOLLOWING", "CURRENT ROW AND UNBOUNDED FOLLOWING"]
        )
        by_value = (
            f"ORDER BY {self.column(tables)} {self.choice(['ASC', 'DESC'])} NULLS {self.choice(['FIRST', 'LAST'])}"
        )
        function = f"{self.choice(['sum', 'min', 'max', 'count'])}({value})"
        call, rest = self.choice(
            [
                (self.choice(["rank()", "dense_rank()"]), by_value),
                (
                    self.choice(["row_number()", f"lag({value})", f"lead({value}, 2)", "ntile(3)"]),
                    f"ORDER BY {everything}",
                ),
                (function, self.choice(["", by_value, f"{by_value} RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING"])),
                (function, f"ORDER BY {everything} ROWS BETWEEN {edges}"),
            ]
        )
        return f"CAST({call} OVER ({self.choice(['', f'PARTITION BY {key}'])} {rest}) AS BIGINT)"

    def select(self, depth):
        source, tables = self.source(depth)
        third = self.pick(
            lambda: self.number(tables),
            lambda: self.number(tables),
            lambda: self.scalar(tables),
            lambda: self.window(tables),
        )
        items = f"{self.number(tables)} AS a, {self.column(tables)} AS b, {third} AS c, {self.choice(tables)}.s AS s"
        return f"SELECT {self.choice(['', '', 'DISTINCT'])} {items} {source}"

    def grouped(self, depth):
        source, tables = self.source(depth)
        key, text = self.column(tables), f"{self.choice(tables)}.s"
        first, last, grouping = self.choice(
            [
                (self.aggregate(tables), f"max({text})", ""),
                (key, f"min({text})", f"GROUP BY {key}"),
                (key, text, f"GROUP BY {key}, {text}"),
                (key, text, f"GROUP BY GROUPING SETS (({key}, {text}), ({key}), ({text}))"),
            ]
        )
        having = f"HAVING {self.aggregate(tables)} > 1" * (self.random() < 0.25)
        return (
            f"SELECT {first} AS a, {self.aggregate(tables)} AS b, {self.aggregate(tables)} "
            f"AS c, {last} AS s {source} {grouping} {having}"
        )

    def query(self, depth=2):
        name = next(self.names)
        order = ", ".join(f"{column} {self.choice(['ASC', 'DESC'])} NULLS LAST" for column in self.sample(COLUMNS, 4))
        simple = [lambda: self.select(depth), lambda: self.grouped(depth)]
        nested = [
            lambda: f"({self.query(depth - 1)}) {self.choice(SET_OPERATIONS)} ({self.query(depth - 1)})",
            lambda: f"SELECT * FROM ({self.query(depth - 1)}) AS {name} ORDER BY {order} LIMIT {self.randrange(6)}",
            lambda: (
                f"WITH {name} AS ({self.query(depth - 1)}) SELECT x.a, y.b, x.c, y.s "
                f"FROM {name} x JOIN {name} y ON {self.link(['x'], 'y')}"
            ),
        ]
        return self.pick(*simple * 3, *nested * (depth > 0))
