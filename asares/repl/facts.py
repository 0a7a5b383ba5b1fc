"""The facts that prolog/repl_corpus.pl asks for. Each public method answers the request of its name.

Sentences, shards and pages are numbered from 1. A token is its sentence's number times STRIDE plus its place.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus, Indices
from asares.corpus.shards import Shard
from asares.language.clause import Clause, Literal
from asares.language.cover import proof_order
from asares.language.facts import class_definitions, corpus_facts, defined_predicates, lexical_facts
from asares.language.syntax import literal_text
from asares.language.vocabulary import SIGNATURES
from asares.learning.run import Run
from asares.learning.task import PLACE, locate
from asares.prolog.terms import quote, quoted

STRIDE = 10_000  # more than the words of any sentence
SHARDS_IN_MEMORY = 8
PAIRS_IN_PAGE = 20_000
SENTENCES_IN_BATCH = 256
SENTENCES_IN_MEMORY = 40_000


@dataclass(frozen=True)
class _RecentShard:
    number: int
    sentence_count: int
    loader: Callable[[int], Corpus]

    def load(self) -> Corpus:
        return self.loader(self.number)


class Facts:
    def __init__(self, run: Run) -> None:
        parts = run.corpus.parts
        loader = lru_cache(SHARDS_IN_MEMORY)(lambda number: parts[number].load())
        recent: list[Shard] = [_RecentShard(number, part.sentence_count, loader) for number, part in enumerate(parts)]
        self.run = replace(run, corpus=replace(run.corpus, parts=recent))
        self._firsts: list[int] = np.cumsum([0, *(part.sentence_count for part in parts)]).tolist()
        self._words: set[tuple[str, ...]] = set()  # each lemma and tag sent so far
        self._looked_up: set[tuple[str, ...]] = set()

    def background(self) -> str:
        relation = self.run.relation
        sources = {"word classes": class_definitions(relation), "background file": relation.background}
        sizes = {
            "sentences": self._firsts[-1],
            "shards": len(self.run.corpus.parts),
            "pair_pages": -(-len(self.run.pairs) // PAIRS_IN_PAGE),
            "stride": STRIDE,
            "batch": SENTENCES_IN_BATCH,
            "memory": SENTENCES_IN_MEMORY,
        }
        texts = ",".join(f"{quote(name)}-{quote(text)}" for name, text in sources.items())
        return f"[{texts}].\n" + "".join(f"size({name},{size}).\n" for name, size in sizes.items())

    def program(self) -> str:
        """The rules are written anew from their parsed form, so that nothing of the user's file is run."""
        run, conditions = self.run, self.run.relation.candidates
        labels = dict.fromkeys(rule.clause.label for rule in run.rules) or [run.relation.name]
        predicates = (f"({quote(name)})/{arity}" for name, arity in defined_predicates(run.relation).items())
        terms = [f"labels([{','.join(map(quote, labels))}])", f"predicates([{','.join(predicates)}])"]
        terms.append("candidates_are_given" if run.given is not None else _definition("allows", conditions))
        for number, rule in enumerate(run.rules, 1):
            terms += [f"label({number},{quote(rule.clause.label)})", _definition("proves", rule.clause, number)]
        return "".join(f"{term}.\n" for term in terms)

    def sentences(self, *numbers: int) -> str:
        rows = np.array(numbers, dtype=np.int32) - 1
        corpus = self.run.corpus.take(rows)
        tokens = _tokens(corpus, rows)
        self._words.update(corpus.words.select("lemma", "upos").unique().rows())
        stopped = "".join(f"stopped({token}).\n" for token in tokens[corpus.words["stop"].to_numpy()])
        return _renumbered_facts(corpus, rows, self.run) + stopped + self._given(corpus, rows)

    def lexicon(self) -> str:
        words = [*self._words - self._looked_up]
        self._looked_up.update(words)
        frame = pl.DataFrame(words, {"lemma": pl.String, "upos": pl.String}, orient="row")
        return lexical_facts(frame, self.run.lexicon) if words else ""

    def sentences_with(self, column: str, value: str, shard: int) -> str:
        corpus = self.run.corpus.parts[shard - 1].load()
        if column == "sent_id":
            rows = corpus.sentences["sent_id"].eq(value).arg_true()
        else:
            rows = corpus.words["sentence"].filter(corpus.words[column] == value).unique(maintain_order=True)
        numbers = (rows + self._firsts[shard - 1] + 1).to_list()
        return "".join(f"{numbers[at : at + SENTENCES_IN_BATCH]}.\n" for at in range(0, len(rows), SENTENCES_IN_BATCH))

    def matches(self, shard: int) -> str:
        first, end = self._firsts[shard - 1 : shard + 1]
        matches = self.run.matches.filter(pl.col("sentence").is_between(first, end, closed="left"))
        corpus = self.run.corpus.parts[shard - 1].load()
        found = locate(corpus, matches["sentence"].to_numpy() - first, matches.select(id1="arg1", id2="arg2"))
        tokens = _tokens(corpus, np.arange(first, end, dtype=np.int32))
        rows = pl.DataFrame([tokens[found.first], tokens[found.second], matches["rule"].to_numpy()], orient="col")
        return _terms(rows, pl.format("match({},{},{})", *rows.columns))

    def pairs(self, page: int) -> str:
        return _pair_terms(self.run.pairs.slice((page - 1) * PAIRS_IN_PAGE, PAIRS_IN_PAGE))

    def pairs_with(self, column: str, lemma: str | int) -> str:
        return _pair_terms(self.run.pairs.filter(pl.col(column) == str(lemma)))

    def _given(self, corpus: Corpus, rows: Indices) -> str:
        if self.run.given is None:
            return ""
        places = self.run.given.filter(pl.col("sentence").is_in(rows.tolist())).select(PLACE)
        found = locate(corpus, np.searchsorted(rows, places["sentence"].to_numpy()).astype(np.int32), places)
        tokens = _tokens(corpus, rows)
        pairs = zip(tokens[found.first], tokens[found.second], strict=True)
        return "".join(f"given({first},{second}).\n" for first, second in pairs)


def _definition(name: str, clause: Clause, *constants: int) -> str:
    head = literal_text(Literal(name, (*constants, *clause.arguments)))
    body, bound = [], set(clause.arguments)
    for literal in proof_order(clause.body, clause.arguments):
        if literal.predicate not in SIGNATURES:  # a user's predicate tests tokens, and need not find them
            body += [Literal("same_sentence", (clause.arguments[0], new)) for new in {*literal.variables} - bound]
        body.append(literal)
        bound.update(literal.variables)
    return f"{head} :- background:({','.join(map(literal_text, body)) or 'true'})"


def _token_shifts(corpus: Corpus, rows: Indices) -> np.ndarray:
    """For each sentence, what turns its tokens in this corpus into those of the REPL."""
    return np.asarray((rows.astype(np.int64) + 1) * STRIDE + 1 - corpus.starts[:-1])


def _tokens(corpus: Corpus, rows: Indices) -> np.ndarray:
    return np.asarray(np.arange(len(corpus)) + _token_shifts(corpus, rows)[corpus.sentence_of])


def _renumbered_facts(corpus: Corpus, rows: Indices, run: Run) -> str:
    """`corpus_facts` adds its two offsets to columns, so an offset can be a column too: one for each sentence."""
    shifts = pl.DataFrame({"to_token": _token_shifts(corpus, rows), "to_sentence": rows + 1 - np.arange(len(rows))})
    shifted = Corpus(corpus.words.hstack(shifts[corpus.sentence_of]), corpus.sentences.hstack(shifts))
    return corpus_facts(shifted, run.lexicon, *map(pl.col, shifts.columns))


def _pair_terms(pairs: pl.DataFrame) -> str:
    lemmas = (quoted(pl.col(name)) for name in ("arg1", "arg2"))
    return _terms(pairs, pl.format("pair({},{},{},{})", *lemmas, "score", pl.col("accepted").cast(pl.Int8)))


def _terms(rows: pl.DataFrame, term: pl.Expr) -> str:
    return str(rows.select((term + ".\n").str.join("")).item()) if len(rows) else ""
