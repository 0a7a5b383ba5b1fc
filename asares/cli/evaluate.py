"""``asares eval``: score result folders against a gold file."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from asares.cli.app import app
from asares.errors import AsaresError
from asares.progress import log

if TYPE_CHECKING:
    from asares.evaluation.runs import RankingEvaluation
    from asares.evaluation.scores import Scores

Record = dict[str, Any]


@app.command("eval")
def evaluate(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR", help="Folders that learn or apply wrote.")],
    gold: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="Judged pairs (arg1 arg2 label), true pairs only (arg1 arg2), "
            "or token examples (sent_id arg1 arg2 label).",
        ),
    ],
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the precision-recall curves to a .svg, .pdf or .png file.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the bootstrap over nouns.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list, with one object a folder.")] = False,
) -> None:
    """Score runs against a gold file: precision, recall, F and MAP."""
    from asares.evaluation.gold import read_gold
    from asares.evaluation.runs import evaluate_matches, evaluate_pairs

    truth = read_gold(gold)
    if truth.kind == "examples":
        if plot:
            raise AsaresError("token examples give no ranking, so no curve. Leave out --plot, or give lemma pairs.")
        records = [_labels_record(folder, evaluate_matches(folder, truth)) for folder in folders]
        typer.echo(json.dumps(records, indent=2) if as_json else _labels_table(records))
        return
    if truth.kind == "known":
        log.info("%s lists true pairs only: the other pairs of its nouns count as false", gold)
    runs = {str(folder): evaluate_pairs(folder, truth, seed) for folder in folders}
    if plot:
        from asares.evaluation.plot import draw_curves

        draw_curves({gold.name: {name: run.curve for name, run in runs.items()}}, plot)
        log.info("Drew the curves in %s", plot)
    records = [_ranking_record(name, run) for name, run in runs.items()]
    typer.echo(json.dumps(records, indent=2) if as_json else _ranking_table(records))


def _ranking_record(name: str, run: "RankingEvaluation") -> Record:
    return {
        "run": name,
        **asdict(run.best),
        "f_interval": run.intervals.f,
        "map_interval": run.intervals.map,
        "accepted": asdict(run.accepted) if run.accepted else None,
        "judged": len(run.judged),
        "true": run.judged["label"].sum(),
        "nouns": run.judged["arg1"].n_unique(),
    }


def _labels_record(folder: Path, scores: "dict[str, Scores]") -> Record:
    from asares.evaluation.labels import macro_f1

    return {"run": str(folder), "labels": {name: asdict(s) for name, s in scores.items()}, "macro_f1": macro_f1(scores)}


def _ranking_table(records: list[Record]) -> str:
    from asares.report.terminal import aligned

    rows = [["run", "precision", "recall", "best F", "95% interval", "MAP", "95% interval", "accepted: P", "R", "F"]]
    for record in records:
        f_interval, map_interval = ("{:.3f}-{:.3f}".format(*record[key]) for key in ("f_interval", "map_interval"))
        accepted = _figures(record["accepted"]) if record["accepted"] else ["-"] * 3
        rows.append([record["run"], *_figures(record), f_interval, f"{record['map']:.3f}", map_interval, *accepted])
    sizes = dict.fromkeys("{judged:,} pairs of {nouns:,} nouns, {true:,} true".format_map(r) for r in records)
    return f"{aligned(rows)}\n\nScored on {'; '.join(sizes)}. Best F chooses its threshold on these pairs."


def _labels_table(records: list[Record]) -> str:
    from asares.report.terminal import aligned

    rows = [["run", "label", "precision", "recall", "F1"]]
    for record in records:
        rows += [[record["run"], label, *_figures(scores)] for label, scores in record["labels"].items()]
        rows.append([record["run"], "macro-F1", "", "", f"{record['macro_f1']:.3f}"])
    return aligned(rows, names=2)


def _figures(scores: Record) -> list[str]:
    return [f"{scores[key]:.3f}" for key in ("precision", "recall", "f")]
