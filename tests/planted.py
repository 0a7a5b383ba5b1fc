"""A made-up corpus with a known answer: tool number i serves verb number i, and says so as "V with the N"."""

import random
import shutil
import subprocess
from string import digits

import pytest

TRUE_PAIRS = [(f"tool{number}", f"use{number}") for number in range(30)]
SEEDS = TRUE_PAIRS[:6]
# Every setting that the tests lean on is stated, so that they do not move with the defaults.
RELATION = """relation: serves(N,V) :- common_noun(N), verb(V).
first tests:
second tests:
neighbour tests: lemma of function_word
between tests: lemma of function_word
length: 3
noise: 0.3
support: 3
unaided: yes
example pairs: 20
evidence: rules 1, association 0.1
"""
TAGS = {"tool": "NOUN", "part": "NOUN", "use": "VERB", "act": "VERB", "with": "ADP", "near": "ADP"}
TAGS |= {"the": "DET", "and": "CCONJ", ".": "PUNCT"}


def conllu(*sentences):
    """Sentences named s1, s2... whose words are their own lemmas. A tag follows a slash, or from the spelling."""
    lines = []
    for number, sentence in enumerate(sentences, 1):
        lines.append(f"# sent_id = s{number}")
        for place, word in enumerate(sentence.split(), 1):
            form, upos, feats = [*word.split("/"), "_"][:3] if "/" in word else (word, TAGS[word.rstrip(digits)], "_")
            lines.append(f"{place}\t{form}\t{form}\t{upos}\t_\t{feats}\t_\t_\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"


def sentences():
    chance, found = random.Random(0), []
    for noun, verb in TRUE_PAIRS * 8:
        nouns = [other for other, _ in TRUE_PAIRS if other != noun] + [f"part{number}" for number in range(60)]
        found.append(f"{verb} with the {noun} and act{chance.randrange(60)} near the {chance.choice(nouns)} .")
    return found


def matched_pairs(run):
    return set(run.matches.select("lemma1", "lemma2").iter_rows())


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    path = tmp_path_factory.mktemp("planted") / "planted.conllu"
    path.write_text(conllu(*sentences()))
    return path


@pytest.fixture
def saved(tmp_path):
    """Write a file of this name and text."""

    def save(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.fixture
def serves(saved):
    """The planted relation's file, with these lines in place of those for the same settings."""

    def relation_file(*lines):
        by_key = {line.partition(":")[0]: line for line in [*RELATION.splitlines(), *lines]}
        return saved("serves.rel", "\n".join(by_key.values()))

    return relation_file


@pytest.fixture(scope="session")
def solutions():
    """What plain swipl proves for a goal, as tuples of numbers, after it loads the files with no warning."""

    def prove(files, goal, template="A-B", locale="C.UTF-8"):
        query = f"forall({goal}, (print({template}), nl))"
        command = [shutil.which("swipl"), "-f", "none", "--no-packs", "-g", query, "-t", "halt", *files]
        result = subprocess.run(command, capture_output=True, text=True, env={"LC_ALL": locale}, timeout=120)
        assert (result.returncode, result.stderr) == (0, "")
        return {tuple(map(int, line.split("-"))) for line in result.stdout.split()}

    return prove
