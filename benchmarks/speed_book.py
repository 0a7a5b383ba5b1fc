"""Work on one book, beside the libraries that a linguist would otherwise use."""

from pathlib import Path

import asares
from asares.errors import AsaresError
from asares.rules.exports import export
from benchmarks.speed_table import Check, Comparison
from benchmarks.speed_timing import Bench, Timing, data

BOOK = "corpora/en-woodworking.conllu.gz"
# spaCy's Matcher follows no dependencies, and knows no WordNet classes.
_LINEAR = "extends: qualia\npath length: 0\nfirst tests: upos, xpos\nsecond tests: upos, xpos\n"


def reading(bench: Bench) -> Comparison:
    book = data(BOOK)
    return _stages("conllu.parse", bench.stage("read_conllu", book), bench.stage("read_asares", book), 4)


def counting(bench: Bench) -> Comparison:
    book = data(BOOK)
    theirs, from_text = bench.stage("count_nltk", book), bench.stage("count_asares", book)
    coded = _stages("NLTK", theirs, bench.stage("count_asares", book, "lemma", "upos"), 10)
    whole = Check("Times faster, with the numbering of lemmas and tags", theirs.stage / from_text.stage, least=10)
    return Comparison({**coded.timings, "asares, numbering included": from_text}, [*coded.findings, whole])


def applying(bench: Bench) -> Comparison:
    book, relation, patterns = data(BOOK), bench.folder / "linear.rel", bench.folder / "patterns.json"
    relation.write_text(_LINEAR, encoding="utf-8")
    run = asares.learn(book, relation)
    run.save(bench.folder / "run")
    export(run, "spacy").save(patterns)
    theirs = bench.stage("match_spacy", book, patterns)
    return _stages("spaCy's Matcher", theirs, bench.stage("match_asares", book, bench.folder / "run" / "rules.pl"), 5)


def learning(bench: Bench) -> Comparison:
    theirs, ours = bench.stage("read_conllu", data(BOOK)), learn(bench, "book", data(BOOK))
    ratio = Check("Times as long as the parse alone", ours.wall / theirs.stage, most=4)
    return Comparison({"conllu.parse": theirs, "asares learn": ours}, [ratio])


def starting(bench: Bench) -> Comparison:
    asares.learn(data(BOOK)).save(bench.folder / "run")
    help_text, repl = (
        bench.asares("help", "--help"),
        bench.asares("repl", "repl", bench.folder / "run", stdin="true.\n"),
    )
    checks = [Check("Seconds for --help", help_text.wall, most=0.3), Check("Seconds for the REPL", repl.wall, most=2)]
    return Comparison({"asares --help": help_text, "asares repl": repl}, checks)


def learn(bench: Bench, name: str, *corpus: Path) -> Timing:
    """The whole default command, report included."""
    return bench.asares(name, "learn", *corpus, "--out", bench.folder / name)


def require_agreement(*timings: Timing) -> None:
    if any(timing.answer != timings[0].answer for timing in timings):
        raise AsaresError(f"the answers differ, so the times mean nothing: {[timing.answer for timing in timings]}.")


def _stages(peer: str, theirs: Timing, ours: Timing, speed_up: float) -> Comparison:
    require_agreement(theirs, ours)
    stage = Check("Times faster in the stage", theirs.stage / ours.stage, least=speed_up)
    whole = Check("Times faster as a whole process", theirs.wall / ours.wall)
    return Comparison({peer: theirs, "asares": ours}, [stage, whole, f"Both found: {ours.answer}"])
