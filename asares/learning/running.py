"""Making a Run: by learning rules, or by applying those that are given."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace

import polars as pl

from asares.errors import AsaresError
from asares.language.clause import Rule
from asares.language.requirements import require_annotations
from asares.learning.association import MEASURES
from asares.learning.judgements import NO_JUDGEMENTS
from asares.learning.methods import METHODS, Learner
from asares.learning.ranking import RANKINGS, Ranker
from asares.learning.run import Run
from asares.learning.selection import SELECTIONS, Selector
from asares.learning.settings import Settings
from asares.learning.task import PLACE, Task
from asares.progress import log


def learn_run(task: Task, settings: Settings, known: pl.DataFrame = NO_JUDGEMENTS, excluded: Sequence[str] = ()) -> Run:
    """``known`` holds the user's judged pairs (arg1, arg2, label), and ``excluded`` first words giving no example."""
    check_settings(settings)
    require_annotations([task.relation.candidates], task.relation, task.corpus, task.lexicon)
    log.info("%s candidates, of %s pairs of lemmas", f"{task.pairs['occurrences'].sum():,}", f"{task.pairs.height:,}")
    if task.pairs.is_empty():
        raise AsaresError("No sentence has a candidate for this relation. `asares info` shows how the corpus was read.")
    known = known.filter(~pl.col("arg1").is_in(excluded)).select(NO_JUDGEMENTS.columns).unique(maintain_order=True)
    selector = Selector(task, known, list(excluded), settings.seed)
    if settings.method != "mi3" and task.given is None and not selector.unaided and known.is_empty():
        raise AsaresError(
            f"{task.relation.name} is learned from seeds. Give about ten with --pairs, or use --examples."
        )
    learner = Learner(task, settings, Ranker(task, known, settings.measure), selector)
    ending = METHODS[settings.method](learner)
    if ending:
        log.info("Stopped: %s.", ending)
    ranking = "association" if settings.method == "mi3" else settings.rank
    run = _run(learner.ranker, learner.rules, learner.matches, ranking)
    return replace(run, examples=learner.examples, rounds=learner.rounds, ending=ending, settings=asdict(settings))


def apply_run(task: Task, rules: Sequence[Rule], settings: Settings, known: pl.DataFrame | None = None) -> Run:
    check_settings(settings)
    clauses = [rule.clause for rule in rules]
    require_annotations([task.relation.candidates, *clauses], task.relation, task.corpus, task.lexicon)
    known = NO_JUDGEMENTS if known is None else known.select(NO_JUDGEMENTS.columns).unique(maintain_order=True)
    run = _run(Ranker(task, known, settings.measure), rules, task.matches(clauses), settings.rank)
    return replace(run, settings={"method": "apply", "rank": settings.rank, "measure": settings.measure})


def check_settings(settings: Settings) -> None:
    tables: dict[str, Collection[str]] = {"method": METHODS, "rank": RANKINGS, "measure": MEASURES}
    for name, choices in (tables | {"selection": SELECTIONS}).items():
        if getattr(settings, name) not in choices:
            raise AsaresError(f"There is no --{name} {getattr(settings, name)}. Choose from {', '.join(choices)}.")
    if settings.rounds < 1 or not 0 <= settings.seed < 2**63:
        raise AsaresError("--rounds must be at least 1, and --seed a whole number from 0.")


def _run(ranker: Ranker, rules: Sequence[Rule], matches: pl.DataFrame, ranking: str) -> Run:
    task, labels = ranker.task, pl.Series([rule.clause.label for rule in rules], dtype=pl.String)
    listed = matches.select(
        "sent_id",
        pl.col("id1").alias("arg1"),
        pl.col("id2").alias("arg2"),
        labels.gather(matches["rule"] - 1).alias("label"),
        "rule",
        pl.col("arg1").alias("lemma1"),
        pl.col("arg2").alias("lemma2"),
        "document",
        "file",
        "sentence",
    )
    given = None if task.given is None else task.given.select(PLACE).unique(maintain_order=True)
    pairs, known = ranker.rank(rules, matches, ranking), ranker.known if ranker.known.height else None
    return Run(task.relation, rules, pairs, listed, task.corpus, task.lexicon, given, known=known)
