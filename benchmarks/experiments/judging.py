"""What a user's answers are worth."""

from statistics import fmean

import polars as pl

import asares
from asares.evaluation.ranking import score_ranking
from asares.learning.judgements import most_informative
from asares.learning.task import PAIR
from benchmarks.experiments.books import judged_books
from benchmarks.markdown import print_head, print_row

_ANSWERS = (0, 25, 50, 100)


def simulation() -> None:
    """Best F on one half of the judged nouns, after learning again from answers about the other. Mean of both ways."""
    print_head("Corpus", "Questions", *map(str, _ANSWERS))
    for book in judged_books():
        first = asares.learn(book.corpus).pairs
        orders = {"most informative": most_informative(first), "random": first.sample(fraction=1, shuffle=True, seed=0)}
        for name, order in orders.items():
            scores = {count: [] for count in _ANSWERS}
            for half in (0, 1):
                asked = pl.col("arg1").is_in(book.nouns[half::2])
                questions = order.select(PAIR).join(book.judged.filter(asked), on=PAIR, maintain_order="left")
                for count in _ANSWERS:
                    pairs = (
                        asares.learn(book.corpus, pairs=book.answers(questions.head(count))).pairs if count else first
                    )
                    scores[count].append(score_ranking(pairs, book.judged.filter(~asked)).f)
            print_row(book.name, name, *(f"{fmean(each):.3f}" for each in scores.values()))
