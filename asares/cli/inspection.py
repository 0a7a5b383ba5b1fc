"""``asares repl``, ``review``, ``trust`` and ``report``: look into a run, and judge its pairs."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from asares.cli.app import app
from asares.progress import log

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that learn or apply wrote.")]


@app.command()
def repl(folder: Folder) -> None:
    """Query a run's rules, pairs and corpus in SWI-Prolog. Queries may come from a pipe."""
    from asares.inspection import load_current_run
    from asares.repl.server import open_repl

    raise typer.Exit(open_repl(load_current_run(folder)))


@app.command()
def review(folder: Folder) -> None:
    """Accept or reject pairs, the most informative first. Answers go to DIR/judgements.tsv."""
    from asares.inspection import load_current_run
    from asares.learning.judgements import JUDGEMENTS_FILE, read_judgements
    from asares.report.review import review

    path = folder / JUDGEMENTS_FILE
    review(load_current_run(folder), path)
    if judged := len(read_judgements(path)):
        log.info(
            "Judged so far: %d. To learn from them, add to your command: --pairs %s", judged, shlex.quote(str(path))
        )


@app.command()
def trust(folder: Folder) -> None:
    """Let the Prolog code of a run that was made elsewhere run here."""
    from asares import runs, trust

    relation = runs.load_run(folder).relation
    trust.trust(relation)
    log.info("The code of %s may now run." if relation.background else "%s holds no code, and needs no trust.", folder)


@app.command()
def report(
    folder: Folder,
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add scores and precision-recall curves against this gold file.")
    ] = None,
) -> None:
    """Write DIR/report.html again."""
    from asares.evaluation.gold import read_gold
    from asares.inspection import rewrite_report

    typer.echo(rewrite_report(folder, read_gold(gold) if gold else None))
