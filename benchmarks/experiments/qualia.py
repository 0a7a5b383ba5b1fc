"""Qualia pairs without labels: the paper's comparison, our targets, and what each piece of evidence adds."""

import time
from pathlib import Path

import polars as pl

import asares
from asares.evaluation.gold import judge_by_known
from asares.evaluation.intervals import intervals, ratio_intervals
from asares.evaluation.plot import draw_curves
from asares.evaluation.ranking import curve_points, score_accepted, score_ranking
from asares.learning.run import EVIDENCE_PREFIX
from benchmarks.experiments.books import Book, judged_books
from benchmarks.markdown import print_head, print_row

FIGURE = Path("build/experiments/precision-recall.svg")
_FOLDS = 5


def paper_table() -> None:
    """The paper's four systems, ranked as it ranks them: by MI³, or by the number of retrieved occurrences."""
    print_head("Corpus", "System", "Recall", "Precision", "F", "Seconds")
    panels = {}
    for book in judged_books():
        systems = {
            "Supervised": lambda book=book: _cross_validated(book),
            "MI³": lambda book=book: book.learn(method="mi3").pairs,
            "Sequential": lambda book=book: book.learn(method="sequential", rank="count").pairs,
            "Integrated": lambda book=book: book.learn(method="integrated", rank="count").pairs,
            "Default (guided, by evidence)": lambda book=book: book.learn().pairs,
        }
        panels[book.name] = {}
        for system, rank in systems.items():
            start, pairs = time.perf_counter(), rank()
            seconds, scores = time.perf_counter() - start, score_ranking(pairs, book.judged)
            print_row(
                book.name, system, *(f"{x:.3f}" for x in (scores.recall, scores.precision, scores.f)), f"{seconds:.1f}"
            )
            panels[book.name][system] = curve_points(pairs, book.judged)
    if panels:
        draw_curves(panels, FIGURE)
        print(f"\nThe curves are in {FIGURE}.")


def targets() -> None:
    """Gains over MI³, with 95% bootstrap intervals over nouns. The judged pairs are model-labelled."""
    print_head("Corpus", "Run", "Best F", "× MI³", "F of the accepted pairs", "MAP on people's pairs", "× MI³")
    for book in judged_books():
        baseline = book.learn(method="mi3").pairs
        runs = {
            "MI³": baseline,
            "default": asares.learn(book.corpus).pairs,
            "default, judged nouns excluded": book.learn().pairs,
        }
        for method in ("sequential", "integrated"):
            runs[f"{method}, `--rank rules`"] = book.learn(method=method, rank="rules").pairs
        for name, pairs in runs.items():
            cells = [*_gain(pairs, baseline, book.judged, "f"), f"{score_accepted(pairs, book.judged).f:.3f}"]
            people = (
                ("", "") if book.people is None else _gain(pairs, baseline, judge_by_known(pairs, book.people), "map")
            )
            print_row(book.name, name, *cells, *people)


def ablation() -> None:
    """Best F / MAP on the judged pairs, when the default run's score is summed from some of its evidence."""
    lexical = ["definitions", "similarity", "practical", "concrete"]
    everything = ["rules", "association", *lexical]
    choices = {
        "association": ["association"],
        "rules": ["rules"],
        "association and rules": ["association", "rules"],
        "lexicon": lexical,
        **{f"all but {name}": [other for other in everything if other != name] for name in everything},
        "all": everything,
    }
    rankings = [(book, book.learn().pairs) for book in judged_books()]
    print_head("Evidence", *(book.name for book, _ in rankings))
    for title, names in choices.items():
        score = pl.sum_horizontal(EVIDENCE_PREFIX + name for name in names)
        scores = (score_ranking(pairs.with_columns(score=score), book.judged) for book, pairs in rankings)
        print_row(title, *(f"{each.f:.3f} / {each.map:.3f}" for each in scores))


def _cross_validated(book: Book) -> pl.DataFrame:
    """Each noun's pairs, as ranked by rules that were learned from the judgements of other nouns."""
    parts = []
    for fold in range(_FOLDS):
        held_out = pl.col("arg1").is_in(book.nouns[fold::_FOLDS])
        answers = book.answers(book.judged.filter(~held_out))
        parts.append(asares.learn(book.corpus, method="supervised", pairs=answers, rank="count").pairs.filter(held_out))
    return pl.concat(parts)


def _gain(pairs: pl.DataFrame, baseline: pl.DataFrame, gold: pl.DataFrame, measure: str) -> tuple[str, str]:
    value, base = (getattr(score_ranking(ranking, gold), measure) for ranking in (pairs, baseline))
    spread, ratio = getattr(intervals(pairs, gold), measure), getattr(ratio_intervals(pairs, baseline, gold), measure)
    gain = "" if pairs is baseline else f"{value / base:.2f} ({ratio.low:.2f}–{ratio.high:.2f})"
    return f"{value:.3f} ({spread.low:.2f}–{spread.high:.2f})", gain
