"""``asares search``, ``explain`` and ``compare``: try a pattern, and see why runs found what they did."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from asares.cli.app import app
from asares.cli.corpus_options import with_corpus_options
from asares.cli.inspection import Folder
from asares.corpus.options import ReadOptions
from asares.errors import AsaresError
from asares.progress import counted, log

if TYPE_CHECKING:
    from asares.language.relation import Relation
    from asares.learning.run import Run
    from asares.rules.comparison import Difference

_CONTEXT = 36  # characters on each side of a concordance line
_TOP_PAIRS = 10
_SIDES = ("earlier", "later")


@app.command()
@with_corpus_options
def search(
    pattern: Annotated[str, typer.Argument(help="Such as  'V + \"with\" + (any token){0,2} + N'.")],
    corpus: Annotated[list[Path], typer.Argument(metavar="CORPUS", help="Tagged files, folders or a run.")],
    options: ReadOptions,
    relation: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="By default the run's relation, or else qualia.")
    ] = None,
    lexicon: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="A wordnet or a table of classes.")] = None,
    lines: Annotated[int, typer.Option(min=0, metavar="N", help="How many matches to show; 0 for all.")] = 20,
    add_to: Annotated[Path | None, typer.Option(metavar="RULES.pl", help="Append the pattern to a rule file.")] = None,
    label: Annotated[str | None, typer.Option(metavar="NAME", help="The label of the added rule.")] = None,
) -> None:
    """Find a pattern in a corpus, and show its matches and their most frequent pairs."""
    from asares.corpus.reading import open_corpus
    from asares.language.relation_file import load_relation
    from asares.language.syntax import clause_text
    from asares.learning.task import Task
    from asares.lexicon.loading import load_lexicon
    from asares.rules.files import add_rule, read_labels
    from asares.rules.pattern_reading import read_pattern
    from asares.rules.search import find
    from asares.rules.sentences import sentence_text
    from asares.runs import RULES_FILE, RUN_FILE, lexicon_paths_for, relation_for

    if os.path.exists(pattern):  # noqa: PTH110 - Path.exists raises on a long pattern
        raise AsaresError(f"{pattern} is a file or folder. Give the pattern first, in quotes, and then the corpus.")
    known = [add_to] if add_to and add_to.is_file() and read_labels(add_to) else []
    known += [path / RULES_FILE for path in corpus if (path / RUN_FILE).is_file()]
    language = relation_for(known[-1]) if known and not relation else load_relation(Path(relation or "qualia"))
    clause = read_pattern(pattern, language, label or _only_label(add_to))
    shards = open_corpus(corpus, options)
    lexicon = lexicon or (lexicon_paths_for(known[-1], shards.language) if known else [])
    found = find(Task(shards, language, load_lexicon(shards.language, lexicon)), clause)
    _say(sentence_text(clause, language), *clause_text(clause).split("\n"), "")
    shown, pairs = found.lines(lines).to_dicts(), found.pairs
    _say_lines(shown, language)
    sample = f" ({len(shown)} shown; --lines 0 shows all)" if len(shown) < found.matches.height else ""
    _say(*[""] * bool(shown), f"{counted(found.matches.height, 'match')}{sample}, of {counted(pairs.height, 'pair')}")
    _say(*(f"{count:>7,}  {first}  {second}" for first, second, count in pairs.head(_TOP_PAIRS).iter_rows()))
    if add_to:
        number = add_rule(add_to, clause, language)
        log.info(f"Added to %s as rule {number}." if number else "%s already has this rule.", add_to)


@app.command()
def explain(
    folder: Folder,
    arg1: Annotated[str, typer.Argument(help="A lemma: for qualia, the noun.")],
    arg2: Annotated[str, typer.Argument(help="A lemma: for qualia, the verb.")],
    lines: Annotated[int, typer.Option(min=1, metavar="N", help="Sentences for each rule, and unmatched ones.")] = 3,
) -> None:
    """Show a pair's score, the rules and sentences that found it, and which literals failed elsewhere."""
    from asares.inspection import load_current_run
    from asares.language.syntax import literal_text
    from asares.rules import explanation
    from asares.rules.sentences import sentence_text

    run = load_current_run(folder)
    found = explanation.explain(run, arg1, arg2, lines)
    pair, verdict = found.pair, "accepted" if found.pair["accepted"] else "not accepted"
    _say(f"{pair['arg1']}, {pair['arg2']}: rank {found.rank:,} of {run.pairs.height:,}, {verdict}")
    _say(*(f"{value:>+9.3f}  {name}" for name, value in found.evidence.items()), f"{pair['score']:>9.3f}  score")
    _say("", f"Rules match {pair['matches']:,} of its {counted(pair['occurrences'], 'occurrence')}.")
    for (number, count), matches in found.matches.group_by("rule", "count", maintain_order=True):
        _say("", f"{_rule(run, number)}  ({counted(count, 'match')})")
        _say(f"  {sentence_text(run.rules[number - 1].clause, run.relation)}")
        _say_lines(matches.to_dicts(), run.relation)
    for miss in found.misses:
        _say("", "No rule matches:")
        _say_lines([miss.line], run.relation)
        for number, failures in miss.nearest.items():
            _say(f"  {_rule(run, number)}")
            for failure in failures:
                _say(f"    {literal_text(failure.literal)} fails. Needed: {sentence_text(failure.chain, run.relation)}")


@app.command()
def compare(
    first: Folder,
    second: Folder,
    lines: Annotated[int, typer.Option(min=0, metavar="N", help="Pairs to show for each run; 0 for all.")] = 20,
) -> None:
    """Show the rules and the accepted pairs that two runs do not share."""
    from asares.inspection import load_current_run
    from asares.rules import comparison

    one, other = load_current_run(first), load_current_run(second)
    found = comparison.compare(one, other)
    _say(f"The runs share {counted(found.shared_rules, 'rule')} and {counted(found.shared_pairs, 'accepted pair')}.")
    for folder, run, own, rival in ((first, one, found.only_first, second), (second, other, found.only_second, first)):
        _say("", f"Only in {folder}: {counted(len(own.rules), 'rule')}, {counted(own.pairs.height, 'accepted pair')}")
        _say(*(f"  {_rule(run, number)}" for number in own.rules), *_pair_lines(own, rival, lines))


def _pair_lines(own: "Difference", rival: Path, most: int) -> Iterator[str]:
    shown = own.pairs.head(most or own.pairs.height).to_dicts()
    width = max((len(pair["arg1"] + pair["arg2"]) + 2 for pair in shown), default=0)
    for pair in shown:
        there = f"rank {pair['other_rank']:,}" if pair["other_rank"] else "absent"
        there = f"{pair['other_label']}, not {pair['label']}," if pair["other_accepted"] else there
        yield f"  {pair['arg1'] + '  ' + pair['arg2']:<{width}}  rank {pair['rank']:,} here, {there} in {rival}"
    if hidden := own.pairs.height - len(shown):
        yield f"  and {hidden:,} more (--lines 0 shows all)"


def _only_label(path: Path | None) -> str | None:
    from asares.rules.files import read_labels

    labels = read_labels(path) if path and path.exists() else []
    if len(labels) > 1:
        raise AsaresError(f"{path} has the labels {', '.join(labels)}. Name the new rule's with --label.")
    return labels[0] if labels else None


def _rule(run: "Run", number: int) -> str:
    from asares.rules.patterns import pattern_text

    clause = run.rules[number - 1].clause
    label = "" if clause.label == run.relation.name else f", {clause.label}"
    return f"Rule {number}{label}: {pattern_text(clause, run.relation)}"


def _say_lines(lines: list[dict[str, Any]], relation: "Relation") -> None:
    """Concordance lines, aligned on the earlier argument: ``cut it with a [N saw]``."""
    from asares.report.terminal import printable

    names = [argument.name for argument in relation.candidates.arguments]
    width = max((len(line["sent_id"]) for line in lines), default=0)
    indent = min(_CONTEXT, max((len(line["before"]) for line in lines), default=0))
    for line in lines:
        text: Mapping[str, str] = {name: printable(cell) for name, cell in line.items() if isinstance(cell, str)}
        order = names if line["arg1"] < line["arg2"] else names[::-1]
        earlier, later = (typer.style(f"[{n} {text[key]}]", bold=True) for n, key in zip(order, _SIDES, strict=True))
        before = text["before"] if len(text["before"]) <= _CONTEXT else f"…{text['before'][1 - _CONTEXT :]}"
        after = text["after"] if len(text["after"]) <= _CONTEXT else f"{text['after'][: _CONTEXT - 1]}…"
        typer.echo(f"  {text['sent_id']:<{width}}  {before:>{indent}}{earlier}{text['between']}{later}{after}")


def _say(*lines: str) -> None:
    from asares.report.terminal import printable

    for line in lines:
        typer.echo(printable(line))
