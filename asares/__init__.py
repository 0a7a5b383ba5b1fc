"""Learn readable Prolog rules for a semantic relation from a corpus.

>>> run = asares.learn("book.conllu")
>>> run.rule_table, run.pairs, run.matches
>>> run.save("book-run")
"""

from importlib import import_module
from typing import TYPE_CHECKING

from asares.errors import AsaresError

if TYPE_CHECKING:
    from asares.api import apply, learn, load, read
    from asares.result import Result

__all__ = ["AsaresError", "Result", "apply", "learn", "load", "read"]


def __getattr__(name: str) -> object:
    """The API loads on first use, so that the command line starts at once."""
    if name not in __all__:
        raise AttributeError(f"module 'asares' has no attribute {name!r}")
    return getattr(import_module("asares.api"), name)
