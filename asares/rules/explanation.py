"""Why a pair was found, or which literal kept it from being found."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from asares.corpus.assembly import as_lemma
from asares.corpus.columns import Corpus
from asares.corpus.concordance import concordance
from asares.errors import AsaresError
from asares.language.background import Background
from asares.language.clause import Clause, Literal
from asares.language.cover import Candidates, covers, proof_order
from asares.learning.run import EVIDENCE_PREFIX, Run
from asares.learning.task import PAIR, PLACE, Task, locate
from asares.rules.layout import chains


@dataclass(frozen=True)
class Failure:
    """A chain of a rule that does not hold, and its first literal that cannot be satisfied."""

    chain: Clause
    literal: Literal


@dataclass(frozen=True)
class Miss:
    """An occurrence that no rule matches: its concordance line, and the failures of the nearest rules by number."""

    line: dict[str, Any]
    nearest: dict[int, list[Failure]]


@dataclass(frozen=True, eq=False)
class Explanation:
    pair: dict[str, Any]  # its row of Run.pairs
    rank: int
    evidence: dict[str, float]  # these add up to the score
    matches: pl.DataFrame  # concordance lines, the first few of each rule; ``count`` is the rule's total
    misses: list[Miss]


def explain(run: Run, first: str, second: str, most: int = 3) -> Explanation:
    """Explain a pair of lemmas, with up to ``most`` sentences for each rule, and as many that no rule matches."""
    first, second = as_lemma(first), as_lemma(second)
    rows = run.pairs.with_row_index("rank", offset=1).filter(arg1=first, arg2=second)
    if rows.is_empty():
        raise AsaresError(f"the run has no pair {first}, {second}. {_why_absent(run, first, second)}")
    pair = rows.row(0, named=True)
    evidence = {name.removeprefix(EVIDENCE_PREFIX): pair[name] for name in pair if name.startswith(EVIDENCE_PREFIX)}
    matches = run.matches.filter(lemma1=first, lemma2=second).with_columns(count=pl.len().over("rule"))
    shown = matches.filter(pl.int_range(pl.len()).over("rule") < most).sort("rule", maintain_order=True)
    places = Task(run.corpus, run.relation, run.lexicon, run.given).occurrences(rows.select(PAIR), pl.DataFrame.clone)
    matched = matches.select("sentence", id1="arg1", id2="arg2")
    missed = places.join(matched.cast({name: places.schema[name] for name in PLACE}), on=PLACE, how="anti")
    closest = missed.sort((pl.col("id1") - pl.col("id2")).abs(), *PLACE).head(most)
    return Explanation(pair, pair.pop("rank"), evidence, concordance(run.corpus, shown), list(_misses(run, closest)))


def _misses(run: Run, places: pl.DataFrame, nearest: int = 2) -> Iterator[Miss]:
    numbers, sentences = np.unique(places["sentence"].to_numpy(), return_inverse=True)
    corpus = run.corpus.take(numbers)
    background, candidates = (
        Background(corpus, run.relation, run.lexicon),
        locate(corpus, sentences.astype(np.int32), places),
    )
    failures = {number: _failures(background, rule.clause, candidates) for number, rule in enumerate(run.rules, 1)}
    lines = places.select("sentence", arg1="id1", arg2="id2", sent_id=corpus.sentences["sent_id"].gather(sentences))
    for row, line in enumerate(concordance(run.corpus, lines).iter_rows(named=True)):
        ranked = sorted(failures, key=lambda number: len(failures[number][row]))
        yield Miss(line, {number: failures[number][row] for number in ranked[:nearest]})


def _failures(background: Background, clause: Clause, candidates: Candidates) -> list[list[Failure]]:
    failures: list[list[Failure]] = [[] for _ in range(len(candidates))]
    for chain in chains(clause):
        body, alive = tuple(proof_order(chain, clause.arguments)), np.ones(len(candidates), dtype=bool)
        for length, literal in enumerate(body, 1):
            holding = covers(background, replace(clause, body=body[:length]), candidates)
            for row in np.flatnonzero(alive & ~holding):
                failures[row].append(Failure(replace(clause, body=body), literal))
            alive = holding
    return failures


def _why_absent(run: Run, first: str, second: str) -> str:
    if run.pairs.filter(arg1=second, arg2=first).height:
        return f"It has {second}, {first}: give the two the other way round."
    spelled = pl.concat(run.corpus.map(partial(_spelled, [first, second]))).unique(maintain_order=True)
    for side, word in zip(PAIR, (first, second), strict=True):
        lemmas = run.pairs[side].unique(maintain_order=True)
        if word in lemmas:
            continue
        for lemma in spelled.filter(pl.col("lemma").is_in(lemmas.implode()), form=word)["lemma"]:
            return f"Pairs are of lemmas, and the lemma of {word} is {lemma}."
        if tags := ", ".join(
            spelled.filter((pl.col("lemma") == word) | (pl.col("form") == word))["upos"].unique().sort()
        ):
            return f"No candidate has {word} as its {side}. The corpus tags it {tags}."
        guess = "".join(f" Did you mean {similar}?" for similar in get_close_matches(word, lemmas, n=1, cutoff=0.75))
        return f"{word} does not occur in the corpus.{guess}"
    return "Both words occur, but no sentence has the two together as a candidate."


def _spelled(words: list[str], corpus: Corpus, _: int) -> pl.DataFrame:
    spellings = corpus.words.select(pl.col("form").str.to_lowercase(), "lemma", "upos")
    return spellings.filter(pl.col("form").is_in(words) | pl.col("lemma").is_in(words)).unique(maintain_order=True)
