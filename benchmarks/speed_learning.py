"""Learning `acts_on` from the Wet Lab protocols, beside Aleph and Popper."""

from dataclasses import replace
from pathlib import Path
from types import ModuleType

import asares
from asares.corpus.examples import read_examples
from asares.evaluation.labels import TOKEN_PAIR, score_labels
from asares.language.relation_file import load_relation
from asares.progress import log
from asares.rules.exports import export
from asares.tables import read_table
from benchmarks.peers import aleph, popper
from benchmarks.peers.theories import Theory, f1_of
from benchmarks.speed_table import Check, Comparison
from benchmarks.speed_timing import Bench, Skipped, Timing, data

LABEL = "acts_on"
PEERS_LANGUAGE = "surface"


def against_aleph(size: int, speed_up: float, f1_gain: float | None, bench: Bench) -> Comparison:
    return _compare(aleph, size, speed_up, f1_gain, bench)


def against_popper(bench: Bench) -> Comparison:
    return _compare(popper, 3000, 50, 0.001, bench)


def _compare(peer: ModuleType, size: int, speed_up: float, f1_gain: float | None, bench: Bench) -> Comparison:
    name = peer.__name__.rpartition(".")[2].capitalize()
    training = data("relations/wlp-train.conllu.gz"), data(f"relations/wlp-train-{size}.examples.tsv")
    test = data("relations/wlp-test.conllu.gz"), data("relations/wlp-test.examples.tsv")
    try:
        peer.command()
    except Skipped as reason:
        return Comparison(_ours(bench, training, test), [f"Skipped {name}: {reason}."])
    export(asares.learn(training[0], PEERS_LANGUAGE, examples=training[1]), name).save(bench.folder / "task")
    log.warning("%s is running. Its progress is in %s.", name, bench.folder / f"{name.lower()}.log")
    theory: Theory = peer.learn(bench, bench.folder / "task")
    corpus, language = asares.read(test[0]), load_relation(PEERS_LANGUAGE)
    f1 = f1_of(theory.clauses, LABEL, corpus, read_examples(test[1], corpus), language, bench.folder / "test.pl")
    theirs = replace(theory.timing, f1=f1)
    # It may have taken an hour, so it is kept whatever happens next.
    (bench.folder / "peer.md").write_text(str(Comparison({name: theirs}, [])), encoding="utf-8")
    timings = _ours(bench, training, test)  # now, while the machine is in the same state
    ours = timings["asares"]
    findings: list[Check | str] = [
        Check("Times faster", min(theirs.wall, theory.limit) / ours.wall, least=speed_up),
        Check("Times less CPU", theirs.cpu / ours.cpu),
        Check("Gain in F1", (ours.f1 or 0) - f1, least=f1_gain),
        f"Clauses that {name} found: {len(theory.clauses)}",
    ]
    if theory.last_found:
        findings += [
            Check(f"Seconds until {name}'s last clause", theory.last_found),
            Check("Times faster than that", theory.last_found / ours.wall),
        ]
    return Comparison({name: theirs, **timings}, findings)


def _ours(bench: Bench, training: tuple[Path, Path], test: tuple[Path, Path]) -> dict[str, Timing]:
    gold, timings = read_table(test[1], [*TOKEN_PAIR, "label"]), {}
    for title, relation in {"asares": "pairs", "asares, in the peers' language": PEERS_LANGUAGE}.items():
        out = bench.folder / relation
        options = "--examples", training[1], "--relation", relation, "--out", out
        timing = bench.asares(relation, "learn", training[0], *options)
        matches = asares.apply(out, test[0], examples=test[1]).matches
        timings[title] = replace(timing, f1=score_labels(matches, gold)[LABEL].f)
    return timings
