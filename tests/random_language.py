"""Small random corpora, and random clauses over them: wild ones, and ones shaped as the learner shapes them."""

import random

import polars as pl
import pytest

from asares.corpus.columns import SENTENCE_SCHEMA, WORD_SCHEMA, Corpus
from asares.corpus.shards import Shards
from asares.language.background import Background
from asares.language.clause import Clause, Literal, Rule, Variable
from asares.language.cover import covers, find_candidates
from asares.language.relation_file import load_relation
from asares.language.vocabulary import ATTRIBUTES, SIGNATURES
from asares.learning.running import apply_run
from asares.learning.settings import Settings
from asares.learning.task import Task

HOSTILE = ["a). :- halt. %", '"\\', "</script>", "=1+1", "*/ é\u2028\nx", "[.*]|", "a, b => #c", "µl", "μl"]
VALUES = {
    "lemma": ["with", "saw", "écrou", ":", ",", *HOSTILE[:2]],
    "upos": ["NOUN", "NOUN", "VERB", "VERB", "ADP", "PUNCT"],
    "xpos": ["NN", "PRP$"],
    "feature": ["Number=Sing", "VerbForm=Inf", "Case=Nom"],
    "entity": ["ORG"],
    "role": ["obj", "nsubj:pass", "a-b"],
    "sem": ["artefact", "action"],
}
VALUES |= {"form": VALUES["lemma"], "has_dependent": VALUES["role"]}
CLASSES = ["noun", "verb", "singular_common_noun", "infinitive", "punctuation", "colon", "comma", "function_word"]
CLASSES += ["artefact", "action_verb", "preposition"]


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def qualia():
    return load_relation("qualia")


@pytest.fixture(scope="session", params=["qualia", "pairs"])
def relation(request):
    return load_relation(request.param)


@pytest.fixture(scope="session")
def corpus():
    return random_corpus(0)


def random_corpus(seed, circles=False, more_lemmas=()):
    """Forty sentences. With ``circles``, any word may head any other, as in a faulty parse."""
    chance, rows = random.Random(seed), []
    for sentence in range(40):
        order = chance.sample(range(size := chance.randint(2, 9)), size)
        heads = {word: chance.choice(order[:place]) if place else word for place, word in enumerate(order)}
        heads = {word: chance.choice(order) for word in order} if circles else heads
        for word in range(size):
            lemma = chance.choice([*VALUES["lemma"] * 3, *HOSTILE, *more_lemmas])
            feats = chance.choice(["", "Number=Sing", "VerbForm=Inf", "Case=Acc,Nom|Number=Sing"])
            role = chance.choice(VALUES["role"]) if heads[word] != word else "root"
            sem, entity = chance.choice(["", "artefact", "tool,action"]), chance.choice(["", "B-ORG", "I-ORG"])
            tags = chance.choice(VALUES["upos"]), chance.choice(VALUES["xpos"]), feats
            form = lemma.capitalize() if lemma.isascii() and chance.random() < 0.3 else lemma
            rows.append((sentence, word + 1, form, lemma, *tags, heads[word] - word, role, sem, entity, True, False))
    sentences = pl.DataFrame([(f"s{number}", "d", "f") for number in range(40)], SENTENCE_SCHEMA, orient="row")
    words = pl.DataFrame(rows, WORD_SCHEMA, orient="row").with_columns(stop=pl.col("lemma") == "=1+1")
    return Corpus(words, sentences, "en")


@pytest.fixture(scope="session")
def cover(corpus, relation):
    """The pairs of tokens that a clause covers in the random corpus."""
    background = Background(corpus, relation)
    candidates = find_candidates(background)

    def pairs(clause):
        covered = candidates[covers(background, clause, candidates)]
        return set(zip(covered.first.tolist(), covered.second.tolist(), strict=True))

    return pairs


@pytest.fixture(scope="session")
def run_of(corpus):
    def run(clauses, relation):
        task = Task(Shards.of(corpus), relation)
        return apply_run(task, [Rule(clause) for clause in clauses], Settings(rank="count"))

    return run


@pytest.fixture(scope="session")
def wild_clauses(relation):
    """Any literals at all that the language accepts, mostly links."""

    def clauses(count, seed=0, links=("suc", "pred", "precedes", "within", "in_between", "none_between"), only=False):
        chance, found = random.Random(seed), []
        while len(found) < count:
            words = [Variable(name) for name in chance.sample("ABNVXY", chance.randint(2, 4))]
            tests = [name for name in VALUES if not only or name != "has_dependent"]
            names = [*links * 4, *tests, "initial", *CLASSES, *([] if only else SIGNATURES.keys() - ATTRIBUTES)]
            body = [_literal(chance, chance.choice(sorted(names)), words, tests) for _ in range(chance.randint(0, 6))]
            clause = Clause(chance.choice(["one", "two words"]), (words[0], words[1]), tuple(body))
            found += [clause] * (relation.fault_in(clause) is None)
        return found

    return clauses


def _literal(chance, name, words, attributes):
    kinds = chance.choice(SIGNATURES.get(name, [("token",)]))
    attribute = name if name in VALUES else "role" if name == "dep" else chance.choice(attributes)
    tokens = iter(chance.sample(words, len(words)) * 2 if chance.random() < 0.95 else chance.choices(words, k=3))
    choices = {"class": CLASSES, "attribute": [attribute], "text": VALUES[attribute], "number": [0, 1, 2, 3, 3, 5]}
    arguments = tuple(next(tokens) if kind == "token" else chance.choice(choices[kind]) for kind in kinds)
    return Literal(name, arguments, negated=chance.random() < 0.15)


@pytest.fixture(scope="session")
def learnable_clauses(corpus, relation):
    """Conjunctions of the chains that hold for one candidate, which is what the search builds."""
    import numpy as np

    from asares.language.chains import find_chains

    background = Background(corpus, relation)
    candidates = find_candidates(background)
    chains = find_chains(background, candidates, np.full(len(candidates), 100.0))
    holds = np.unpackbits(chains.covers, axis=1, bitorder="little")

    def clauses(count, seed=0):
        chance = random.Random(seed)
        for _ in range(count):
            numbers = np.flatnonzero(holds[:, chance.randrange(len(candidates))]).tolist()
            yield chains.clause(chance.choice(["one", "two"]), chance.sample(numbers, chance.randint(1, 4)))

    return clauses
