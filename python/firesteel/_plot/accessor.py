"""What `.plot` is on either kind of frame."""

from __future__ import annotations

from typing import Any

from firesteel._extras import require
from firesteel.errors import PySparkValueError

KINDS = ("area", "bar", "barh", "box", "density", "hist", "kde", "line", "pie", "scatter")


class Accessor:
    """Has a method for each of `KINDS`."""

    def __init__(self, data: Any) -> None:
        self.data = data

    def __call__(self, kind: str = "line", backend: str | None = None, **kwargs: Any) -> Any:
        """Call the method that is named `kind`."""
        if backend not in (None, "plotly"):
            raise PySparkValueError(
                f"Charts are drawn with plotly, not {backend}.", "UNSUPPORTED_PLOT_BACKEND", {"backend": str(backend)}
            )
        if kind not in KINDS:
            raise PySparkValueError(
                f"There is no chart of the kind {kind!r}. There are: {', '.join(KINDS)}.",
                "UNSUPPORTED_PLOT_KIND",
                {"plot_type": str(kind), "supported_plot_types": ", ".join(KINDS)},
            )
        return getattr(self, kind)(**kwargs)

    def _require_plotly(self) -> None:
        """Called before any query runs."""
        require("plotly", "plot")
