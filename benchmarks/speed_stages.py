"""Single steps, as asares and as another library does them: ``python -m benchmarks.speed_stages NAME ARGUMENT...``.

Each function imports and prepares what it needs, and returns the step. Only the step is timed as the stage.
What it returns must be the same on both sides.
"""

import gzip
import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

Step = Callable[[], object]


def read_conllu(book: str) -> Step:
    import conllu

    def step() -> int:
        with gzip.open(book, "rt", encoding="utf-8") as file:
            return len(conllu.parse(file.read()))

    return step


def read_asares(book: str) -> Step:
    from asares.corpus.reading import read_corpus

    return lambda: read_corpus([Path(book)]).sentences.height


def count_nltk(book: str) -> Step:
    from nltk.metrics import BigramAssocMeasures

    sentences = [[(word["lemma"].lower(), word["upos"]) for word in words] for words in _sentences(book)]

    def step() -> list[object]:
        pairs, nouns, verbs = Counter[tuple[str, ...]](), Counter[str](), Counter[str]()
        for words in sentences:
            pairs.update(product(*([lemma for lemma, upos in words if upos == tag] for tag in ("NOUN", "VERB"))))
        for (noun, verb), count in pairs.items():
            nouns[noun] += count
            verbs[verb] += count
        total, mi3 = pairs.total(), BigramAssocMeasures.mi_like
        scores = [(mi3(count, (nouns[noun], verbs[verb]), total), noun, verb) for (noun, verb), count in pairs.items()]
        scores.sort(key=lambda row: row[0], reverse=True)
        return [len(scores), *scores[0][1:]]

    return step


def count_asares(book: str, *coded: str) -> Step:
    """The columns named in ``coded`` are numbered beforehand, as they are in any pass but a run's first."""
    import polars as pl

    from asares.learning.association import association

    task = _qualia(book)
    for name in coded:
        task.corpus.parts[0].load().column(name)

    def step() -> list[object]:
        scored = task.pairs.with_columns(score=association("mi3", pl.col("occurrences")))
        return [scored.height, *scored.sort("score", descending=True).row(0)[:2]]

    return step


def match_spacy(book: str, patterns: str) -> Step:
    from spacy.matcher import Matcher
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    vocabulary, offsets = Vocab(), {}
    rules, matcher = json.loads(Path(patterns).read_bytes())["rules"], Matcher(vocabulary)
    for rule in rules:
        for query, alternatives in enumerate([*rule["require"], *rule["forbid"]]):
            for each in alternatives:
                matcher.add(len(offsets) + 1, [each["pattern"]])
                offsets[len(offsets) + 1] = rule["rule"], query, each["arguments"]

    def doc(words: Any) -> Doc:
        columns = {"words": "form", "lemmas": "lemma", "pos": "upos", "tags": "xpos", "deps": "deprel"}
        morphs = ["|".join(map("=".join, (word["feats"] or {}).items())) for word in words]
        layers = {name: [word[column] or "_" for word in words] for name, column in columns.items()}
        return Doc(vocabulary, **layers, morphs=morphs, heads=[0] * len(words))

    def pairs(sentence: Doc) -> Iterator[tuple[int, ...]]:
        found: dict[tuple[int, int], set[tuple[int, ...]]] = {}
        for key, start, end in matcher(sentence):
            number, query, arguments = offsets[key]
            found.setdefault((number, query), set()).add(tuple(range(start, end)[at] for at in arguments))
        for rule in rules:
            required = len(rule["require"])
            sets = [found.get((rule["rule"], query), set()) for query in range(required + len(rule["forbid"]))]
            yield from set.intersection(*sets[:required]).difference(*sets[required:])

    docs = [*map(doc, _sentences(book))]
    return lambda: sum(len(set(pairs(sentence))) for sentence in docs)


def match_asares(book: str, rules: str) -> Step:
    task = _qualia(book)
    clauses = _clauses(task, rules)
    return lambda: task.matches(clauses).height


def sharded(index: str, rules: str, workers: str) -> Step:
    """Counting and applying rules, on an index. A first pass has started the workers."""
    task = _qualia(index, workers=int(workers) or None)
    clauses = _clauses(task, rules)
    task.matches(clauses[:1])
    return lambda: [task.pairs.height, task.matches(clauses).height]


def _sentences(book: str) -> Iterator[Any]:
    import conllu

    with gzip.open(book, "rt", encoding="utf-8") as file:
        yield from (sentence.filter(id=lambda id: isinstance(id, int)) for sentence in conllu.parse_incr(file))


def _qualia(corpus: str, **options: object) -> Any:
    import asares
    from asares.language.relation_file import load_relation
    from asares.learning.task import Task
    from asares.lexicon.loading import load_lexicon

    shards = asares.read(corpus, **options)
    return Task(shards, load_relation("qualia"), load_lexicon(shards.language))


def _clauses(task: Any, rules: str) -> list[Any]:
    from asares.rules.files import read_rules

    return [rule.clause for rule in read_rules(Path(rules), task.relation)]


def main(name: str, *arguments: str) -> None:
    step = globals()[name](*arguments)
    start = time.perf_counter()
    answer = step()
    print(json.dumps({"stage": time.perf_counter() - start, "answer": answer}))


if __name__ == "__main__":
    main(*sys.argv[1:])
