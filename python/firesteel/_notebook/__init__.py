"""The IPython extension: what `%load_ext firesteel` does."""

from __future__ import annotations

from typing import Any

from firesteel import _alias
from firesteel._notebook import magics, rendering
from firesteel._notebook.current import CurrentContext, CurrentSession
from firesteel.sql import DataFrame


def load(shell: Any) -> None:
    """A name that the notebook has already given a meaning keeps it."""
    _alias.install()
    for name, value in {"spark": CurrentSession(), "sc": CurrentContext(), "display": rendering.display}.items():
        shell.user_ns.setdefault(name, value)
    shell.display_formatter.mimebundle_formatter.for_type(DataFrame, rendering.unasked)
    shell.register_magics(magics.SqlMagics)
    if magics.promote_sql_line not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(magics.promote_sql_line)
