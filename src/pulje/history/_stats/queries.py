"""Filters for the rows of `players`, which NumPy and SQL both apply, and the questions to a database."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pulje._base.errors import OptionError
from pulje.history._database import first_line, import_duckdb
from pulje.history._stats.batches import Array, Rows
from pulje.history._stats.totals import GroupTotals, sums_sql

Comparison: TypeAlias = tuple[str, str, Any]  # a column, a key of _OPERATORS and a value
Filter: TypeAlias = list[list[Comparison]]  # a row must pass all the comparisons in any one of the lists

_OPERATORS: dict[str, Any] = {"=": operator.eq, "!=": operator.ne, ">=": operator.ge, "<": operator.lt}
_OPERATORS["~"] = lambda texts, part: np.array(
    [part in text.lower().replace(" ", "") for text in texts], bool
)
_MONTH = "coalesce(strftime(time, '%Y-%m'), 'NaT')"  # as NumPy writes it


def equal_to(**values: Any) -> list[Comparison]:
    """None stands for any value."""
    return [(column, "=", value) for column, value in values.items() if value is not None]


def passing(rows: Rows, alternatives: Filter) -> Array:
    def passes(comparisons: list[Comparison]) -> Any:
        return np.all([_OPERATORS[sign](rows[name], value) for name, sign, value in comparisons], axis=0)

    return np.asarray(np.any([*map(passes, alternatives)], axis=0))


def fetched(result: Any) -> Rows:
    """With NaN and NaT for NULL."""
    missing: dict[str, Any] = {"f": np.nan, "M": np.datetime64("NaT", "us")}
    return {name: np.ma.filled(a, missing.get(a.dtype.kind)) for name, a in result.fetchnumpy().items()}


class PlayerQuery(NamedTuple):
    connection: Any
    filters: Sequence[Filter] = ()  # their values reach SQL as parameters
    where: str | None = None  # a user's own SQL

    def select(self, columns: str, ending: str = "", *more: Filter) -> Any:
        duckdb, values = import_duckdb(), []

        def compared(column: str, sign: str, value: Any) -> str:
            values.append(value.item() if isinstance(value, np.generic) else value)
            return f"contains(replace(lower({column}), ' ', ''), ?)" if sign == "~" else f"{column} {sign} ?"

        conditions = [
            " OR ".join(" AND ".join(compared(*one) for one in each) for each in alternatives)
            for alternatives in (*self.filters, *more)
        ]
        try:
            duckdb.SQLExpression(where := self.where or "true")  # so that it cannot leave its brackets
            condition = " AND ".join(f"({each}\n)" for each in (*conditions, where))
            sql = f"SELECT {columns} FROM players WHERE {condition} {ending}"
            return self.connection.execute(sql, values)
        except duckdb.Error as error:
            raise OptionError(f"in --where: {first_line(error)}") if self.where else error from None

    def totals(self, keys: Sequence[str]) -> GroupTotals:
        columns = [*(_MONTH if key == "month" else key for key in keys), *sums_sql()]
        listed = ", ".join(f"{column} AS c{place}" for place, column in enumerate(columns))
        found, totals = list(self.select(listed, "GROUP BY ALL").fetchnumpy().values()), GroupTotals()
        groups = zip(*(column.tolist() for column in found[: len(keys)]), strict=True)
        totals.add(groups, np.column_stack(found[len(keys) :]))
        return totals
