"""``asares export``: a run's rules or pairs in another tool's format."""

import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from asares.cli.app import app
from asares.cli.inspection import Folder
from asares.errors import AsaresError
from asares.progress import log
from asares.rules import exports

_RUN_FILES = (
    "rules.pl",
    "pairs.tsv",
    "matches.tsv",
    "run.json",
    "relation.rel",
    "judgements.tsv",
    "report.html",
    "known.tsv",
)


@app.command()
def export(
    folder: Folder,
    to: Annotated[str, typer.Option(metavar="FORMAT", help=f"One of {', '.join(exports.FORMATS)}.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default text goes to standard output, and the rest to DIR.")
    ] = None,
    attributes: Annotated[
        str, typer.Option(metavar="NAMES", help="Your corpus's names for CQL's attributes, such as xpos=tag,upos=pos.")
    ] = "",
    relation: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="For aleph and popper: a language other than the run's.")
    ] = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the N best accepted pairs.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail unless every rule can be expressed.")] = False,
) -> None:
    """Export the rules as corpus queries or spaCy patterns, or the pairs as a table, a term base or synonyms."""
    from asares.inspection import load_current_run
    from asares.language.relation_file import load_relation

    target = exports.find_format(to)
    if out and out.parent.resolve() == folder.resolve() and out.name in _RUN_FILES:
        raise AsaresError(f"{out} is a part of the run. Give another name, such as {out.with_name(target.name)}.")
    if out and out.suffix.lower() == ".xlsx" and not target.name.endswith(".xlsx"):
        raise AsaresError(f"a spreadsheet would not open {out}, since {to} is not a workbook. Give --to xlsx.")
    renamings = (each.replace(" ", "").partition("=") for each in attributes.split(",") if each.strip())
    if relation and target.name not in ("aleph", "popper"):
        raise AsaresError("--relation gives a language to aleph or popper. Leave it out.")
    run = load_current_run(folder)
    run = replace(run, relation=load_relation(relation)) if relation else run
    exported = exports.export(run, to, {ours: theirs for ours, _, theirs in renamings}, top)
    if strict and exported.refused:
        raise AsaresError(
            "\n".join(["some rules cannot be expressed, so nothing is written.", *exported.refused.values()])
        )
    for message in (*exported.refused.values(), *exported.notes):
        log.warning("%s", message)
    if isinstance(exported.content, str) and out in (None, Path("-")):
        sys.stdout.buffer.write(exported.content.encode())
    else:
        path = out or _unused(folder / target.name)
        exported.save(path)
        typer.echo(path)


def _unused(path: Path) -> Path:
    """An earlier export may hold the user's notes, so only --out replaces one."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
