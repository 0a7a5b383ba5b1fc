"""The literals of prolog/background.pl, computed for many tokens at once.

This is the one piece of logic that exists twice. tests/language/test_cover.py holds the two together.
"""

import numpy as np

from asares.corpus.columns import Corpus, Indices, Mask
from asares.language.attributes import spans
from asares.language.background import Background
from asares.language.clause import Literal
from asares.language.user_predicates import user_test

_TREE_DEPTH = 10


def holds(background: Background, literal: Literal, tokens: list[Indices]) -> Mask:
    """Whether the literal holds, row by row, for these values of its variables. Each row lies in one sentence."""
    truth = _positive(background, literal, tokens)
    return ~truth if literal.negated else truth


def proposals(corpus: Corpus, literal: Literal, tokens: list[Indices | None]) -> tuple[Indices, Indices]:
    """Tokens for the literal's first unknown variable, each with its row. They include all for which it holds."""
    known = next(column for column in tokens if column is not None)
    sentences = corpus.sentence_of[known]
    start, end = corpus.starts[sentences], corpus.starts[sentences + 1]
    match (literal.predicate, *tokens):
        case ("suc", _, None) | ("pred", None, _):
            return spans(known + 1, np.minimum(known + 2, end))
        case ("pred", _, None) | ("suc", None, _):
            return spans(np.maximum(known - 1, start), known)
        case ("dep" | "governs", None, _):
            return spans(np.maximum(corpus.heads[known], start), corpus.heads[known] + 1)
        case ("dep" | "governs", _, None):
            by_head, bounds = corpus.dependents
            rows, places = spans(bounds[known], bounds[known + 1])
            return rows, by_head[places]
        case ("in_between", np.ndarray(), np.ndarray() as other, None):
            return spans(np.minimum(known, other) + 1, np.maximum(known, other))
    return spans(start, end)


def _positive(background: Background, literal: Literal, tokens: list[Indices]) -> Mask:
    corpus, texts = background.corpus, [str(constant) for constant in literal.constants]
    truth: Mask
    match literal.predicate, tokens:
        case (name, _) if name in background.relation.predicates:
            truth = user_test(background, name, tokens)
        case ("initial", [token]):
            truth = token == corpus.starts[corpus.sentence_of[token]]
        case (name, [token]):
            truth = background.holds(name, *texts).take(token)
        case ("suc", [left, right]) | ("pred", [right, left]):
            truth = left + 1 == right
        case ("precedes", [left, right]):
            truth = left < right
        case ("same_lemma", [one, other]):
            truth = corpus.column("lemma").codes[one] == corpus.column("lemma").codes[other]
        case ("within", [one, other]):
            truth = np.abs(one - other) <= int(literal.constants[0])
        case ("in_between", [one, other, token]):
            truth = (np.minimum(one, other) < token) & (token < np.maximum(one, other))
        case ("none_between", [one, other]):
            marked = background.holds(*texts)
            so_far, last = np.cumsum(marked, dtype=np.int32), np.maximum(one, other)
            truth = so_far[last] - marked[last] <= so_far[np.minimum(one, other)]
        case ("governs", [head, dependent]):
            truth = corpus.heads[dependent] == head
        case ("dep", [head, dependent]):
            truth = (corpus.heads[dependent] == head) & background.holds("role", *texts)[dependent]
        case ("dominates", [ancestor, token]):
            truth, heads = np.zeros(len(token), dtype=bool), np.append(corpus.heads, np.int32(-1))
            for _ in range(_TREE_DEPTH):
                token = heads[token]
                truth |= token == ancestor
        case _:  # same_sentence
            truth = np.ones(len(tokens[0]), dtype=bool)
    return truth
