"""The part of a run's pairs and sentences that fits in a page."""

import polars as pl

from asares.learning.judgements import most_informative
from asares.learning.run import EVIDENCE_PREFIX, Run
from asares.learning.task import PAIR, PLACE
from asares.report.quotations import pair_occurrences, quote_sentences, rule_occurrences

BEST_PAIRS = 5_000  # of the whole ranking
SHARED_PAIRS = 25_000  # the best of each first word
QUESTIONS = 300
LINES_OF_PAIR = 4
LINES_OF_RULE = 12
MOST_WORDS = 600_000


def sketch_data(run: Run, judged: pl.DataFrame) -> dict[str, object]:
    """Tables for the page. Scores and evidence are in hundredths; pairs and sentences are named by their rows."""
    ranked = run.pairs.with_columns(rank=pl.int_range(pl.len()), partners=pl.len().over("arg1"))
    plausible = ranked.head(2 * int(ranked["accepted"].sum()) + len(judged) + BEST_PAIRS)
    questions = most_informative(plausible, judged)["rank"].head(QUESTIONS)
    pairs = _shown(ranked, questions)
    asked = pairs["rank"].search_sorted(questions)

    of_pairs = pair_occurrences(run, pairs, LINES_OF_PAIR).sort(
        ~pl.col("pair").is_in(asked.implode()), "pair", maintain_order=True
    )
    lines = pl.concat([rule_occurrences(run.matches, LINES_OF_RULE), of_pairs], how="diagonal_relaxed")
    sentences, lines = quote_sentences(run.corpus, _within_budget(run, lines))

    figures = pl.col("score", f"^{EVIDENCE_PREFIX}.*$")
    return {
        "nouns": pairs.select("arg1", "partners").unique(maintain_order=True),
        "pairs": pairs.select(
            *PAIR,
            pl.col("accepted").cast(pl.Int8),
            "label",
            "occurrences",
            "matches",
            "rules",
            (figures * 100).round().cast(pl.Int64, strict=False),
        ).drop("label" if pairs["label"].replace("", None).drop_nulls().n_unique() < 2 else []),
        "best": BEST_PAIRS,
        "questions": asked.to_list(),
        "lines": lines.select("pair", "rule", *PLACE),
        "sentences": sentences,
    }


def _shown(ranked: pl.DataFrame, questions: pl.Series) -> pl.DataFrame:
    """A first word's share grows with the root of its number of partners, so that rare words get a place too."""
    turn = (pl.int_range(pl.len()).over("arg1") + 0.25) / pl.col("partners").sqrt()
    shared = ranked.select("rank", turn=turn).bottom_k(SHARED_PAIRS, by=["turn", "rank"])["rank"]
    return ranked[pl.concat([ranked["rank"].head(BEST_PAIRS), shared, questions]).unique().sort()]


def _within_budget(run: Run, lines: pl.DataFrame) -> pl.DataFrame:
    """The lines whose sentences fit, served in order, with every pair's first line before any second line."""
    first = run.corpus.parts[0].load()
    room = MOST_WORDS * first.sentences.height // max(len(first), 1)
    is_extra = (pl.col("pair") >= BEST_PAIRS // 10) & ~pl.col("pair").is_first_distinct()
    wanted = lines.sort(is_extra.fill_null(False), maintain_order=True)["sentence"].unique(maintain_order=True)
    return lines.filter(pl.col("sentence").is_in(wanted.head(room).implode()))
