"""What a peer learned, and its score when SWI-Prolog runs it on the test examples."""

import math
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from asares.corpus.shards import Shards
from asares.evaluation.scores import Scores
from asares.language.relation import Relation
from asares.learning.induction import NONE
from asares.prolog.installation import find_swipl
from asares.rules.exports.problem import Problem, identifier
from benchmarks.speed_timing import Timing

# A predicate that holds for no word of the test set has no facts.
_COUNT = """
set_prolog_flag(unknown, warning),
forall(member(Sign, [pos, neg]), (aggregate_all(count, (call(Sign, Atom), once(Atom)), Count), print(Count), nl))
"""


@dataclass(frozen=True)
class Theory:
    clauses: list[str]
    last_found: float | None  # seconds from the start of the process
    timing: Timing
    limit: float = math.inf  # time beyond it is not held against the peer


def f1_of(
    clauses: list[str], label: str, corpus: Shards, examples: pl.DataFrame, language: Relation, file: Path
) -> float:
    """Examples of any other label count as counter-examples. The program that is run stays in ``file``."""
    binary = examples.with_columns(pl.col("label").replace_strict({label: label}, default=NONE))
    every_predicate = replace(language, limits=replace(language.limits, support=1))
    problem = Problem(corpus, binary, every_predicate, None)
    signed = [f"{sign}({atom})." for sign in ("pos", "neg") for atom in problem.atoms(positive=sign == "pos")]
    program = [f":- dynamic {identifier(label)}/2, neg/1.", *clauses, *signed, problem.background]
    file.write_text("\n".join(program), encoding="utf-8")
    command = [
        find_swipl().executable,
        "-f",
        "none",
        "--no-packs",
        "--on-error=status",
        "-g",
        _COUNT,
        "-t",
        "halt",
        file,
    ]
    hits, mistakes = map(int, subprocess.run(command, check=True, capture_output=True).stdout.split())
    return Scores.from_counts(hits, hits + mistakes, len(problem.atoms(positive=True))).f
