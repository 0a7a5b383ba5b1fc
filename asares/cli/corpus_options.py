"""The options shared by every command that reads a corpus."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from asares.corpus.options import ReadOptions

_OPTIONS: dict[str, tuple[Any, str, str]] = {
    "format": (str, "NAME", "conllu, vertical, treetagger, wordtag, docbin, brat, semeval or text."),
    "columns": (str, "NAMES", "The fields of a word, such as form,lemma,tag. An underscore skips one."),
    "tagset": (str, "NAME|FILE", "ud, penn, treetagger-en, treetagger-fr, multext, stts, ftb, claws, or a table."),
    "encoding": (str, "NAME", "The encoding of the corpus, if not UTF-8."),
    "language": (str, "CODE", "The language, such as en or fr. By default it follows from the corpus."),
    "model": (str, "NAME|FOLDER", "The spaCy model that tags raw text."),
    "terms": (str, "auto|FILE", "Make each multiword term one argument: those found in the corpus, or those listed."),
    "stop_list": (Path, "FILE", "Lemmas that are never an argument, one a line."),
    "corrections": (Path, "FILE", "A table of lemma corrections, with the columns lemma and correction."),
    "where": (list[str], "KEY=VALUE", "Read only the documents with this metadata. May be repeated."),
    "workers": (int, "N", "Work on a local Dask cluster of N processes."),
    "scheduler": (str, "ADDRESS", "Work on a running Dask cluster."),
}

Command = Callable[..., None]


def with_some_corpus_options(*names: str) -> Callable[[Command], Command]:
    """Replace a command's ``options`` parameter by these command-line options, and pass them as ReadOptions."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(*arguments: Any, **keywords: Any) -> None:
            given = {name: keywords.pop(name, None) for name in names}
            given["where"] = tuple(given.get("where") or ())
            command(*arguments, **keywords, options=ReadOptions(**given))

        signature = inspect.signature(command, eval_str=True)
        parameters = [parameter for parameter in signature.parameters.values() if parameter.name != "options"]
        parameters += map(_parameter, names)
        wrapper.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return wrapper

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, text = _OPTIONS[name]
    option = typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=text, show_default=False)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


with_corpus_options = with_some_corpus_options(*_OPTIONS)
