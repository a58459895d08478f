"""All that frames and series share."""

from __future__ import annotations

from firesteel.pandas._generic.display import Display
from firesteel.pandas._generic.labels import Labels
from firesteel.pandas._generic.operators import Operators
from firesteel.pandas._generic.ordering import Ordering
from firesteel.pandas._generic.statistics import Statistics
from firesteel.pandas._generic.values import Values
from firesteel.pandas._io.writing import Writing
from firesteel.pandas.indexing import Indexed


class Frame(Operators, Values, Statistics, Ordering, Labels, Indexed, Writing, Display):
    """A DataFrame or a Series."""
