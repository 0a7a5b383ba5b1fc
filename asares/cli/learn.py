"""The commands that make a run, and those that show what the search works with."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import asares
from asares.cli.app import app
from asares.cli.corpus_options import with_corpus_options
from asares.corpus.options import ReadOptions
from asares.errors import InputError
from asares.learning.settings import Settings
from asares.progress import log

if TYPE_CHECKING:
    from asares.result import Result

Corpus = Annotated[list[Path], Argument(metavar="CORPUS", help="Files, folders, an index, or - for standard input.")]
Out = Annotated[Path, Option(metavar="DIR", help="The folder for the rules, pairs, matches and report.")]
Relation = Annotated[
    str | None, Option(metavar="NAME|FILE", help="A relation file, or a name that `asares relation` lists.")
]
Examples = Annotated[Path | None, Option(metavar="FILE", help="Pairs of tokens: sent_id, arg1, arg2, label.")]
Pairs = Annotated[list[Path] | None, Option(metavar="FILE", help="Seeds or judgements: arg1, arg2, label. Repeatable.")]
Lexicon = Annotated[
    list[Path] | None, Option(metavar="PATH", help="A WordNet folder, a wordnet table or your classes. Repeatable.")
]
Rank = Annotated[str, Option(metavar="NAME", help="evidence, rules (no lexicon) or count (matches, as in the paper).")]
Measure = Annotated[
    str,
    Option(metavar="NAME", help="mi3, mi, kulczynski, ochiai, yule, loglikelihood, simple-matching, phi2 or logdice."),
]


@app.command()
@with_corpus_options
def learn(
    corpus: Corpus,
    out: Out,
    relation: Relation = None,
    method: Annotated[
        str | None, Option(metavar="NAME", help="guided (the default), sequential, integrated, supervised or mi3.")
    ] = None,
    examples: Examples = None,
    pairs: Pairs = None,
    exclude: Annotated[Path | None, Option(metavar="FILE", help="A table whose arg1 words give no example.")] = None,
    lexicon: Lexicon = None,
    rank: Rank = Settings.rank,
    measure: Measure = Settings.measure,
    selection: Annotated[str, Option(metavar="NAME", help="How to choose examples: balanced or paper.")] = (
        Settings.selection
    ),
    rounds: Annotated[int, Option(metavar="N", help="The most rounds of bootstrapping.")] = Settings.rounds,
    seed: Annotated[int, Option(metavar="N", help="The seed of every random choice.")] = Settings.seed,
    *,
    options: ReadOptions,
) -> None:
    """Learn rules for a relation, qualia by default, and rank its pairs."""
    _publish(
        out,
        lambda: asares.learn(
            asares.read(corpus, **vars(options)),
            relation,
            method=method and method.lower(),
            examples=examples,
            pairs=pairs or None,
            exclude=exclude or (),
            lexicon=lexicon or (),
            rank=rank.lower(),
            measure=measure.lower(),
            selection=selection.lower(),
            rounds=rounds,
            seed=seed,
        ),
    )


@app.command()
@with_corpus_options
def apply(
    rules: Annotated[
        Path, Argument(metavar="RULES.pl", help="Learned or hand-written rules. They are never executed.")
    ],
    corpus: Corpus,
    out: Out,
    relation: Relation = None,
    examples: Examples = None,
    pairs: Pairs = None,
    lexicon: Lexicon = None,
    rank: Rank = Settings.rank,
    measure: Measure = Settings.measure,
    *,
    options: ReadOptions,
) -> None:
    """Run rules on a corpus, and rank the pairs that they find."""
    if rules.suffix != ".pl" and (misplaced := [path for path in corpus if path.suffix == ".pl"]):
        raise InputError("give the rules first, and then the corpus.", misplaced[0])
    rules.stat()  # fails now, and not once the corpus is read
    _publish(
        out,
        lambda: asares.apply(
            rules,
            asares.read(corpus, **vars(options)),
            relation,
            examples=examples,
            pairs=pairs or None,
            lexicon=lexicon or (),
            rank=rank.lower(),
            measure=measure.lower(),
        ),
    )


@app.command()
def demo(out: Out = Path("asares-demo")) -> None:
    """Learn qualia rules from the bundled handbook, which is model-written."""
    from asares.resources import bundled

    _publish(out, lambda: asares.learn(bundled("corpora", "sample", "handbook-en.conllu.gz")))


@app.command()
@with_corpus_options
def facts(
    corpus: Corpus,
    out: Annotated[Path, Option(metavar="FILE.pl", help="The Prolog file to write.")],
    relation: Relation = None,
    lexicon: Lexicon = None,
    *,
    options: ReadOptions,
) -> None:
    """Write a corpus as background facts that plain swipl loads."""
    from asares.language.facts import write_facts
    from asares.language.relation_file import load_relation
    from asares.lexicon.loading import load_lexicon

    language, shards = load_relation(relation or "pairs"), asares.read(corpus, **vars(options))
    write_facts(shards, language, load_lexicon(shards.language, lexicon or ()), out)


@app.command()
def relation(
    name: Annotated[str | None, Argument(metavar="[NAME|FILE]", help="The relation to print.")] = None,
) -> None:
    """List the built-in relations, or print one in full, to copy and edit."""
    from asares.language.relation_file import built_in_relations, load_relation

    if name:
        typer.echo(load_relation(name).source, nl=False)
        return
    for built_in, path in built_in_relations().items():
        typer.echo(f"{built_in:15}{path.read_text(encoding='utf-8').splitlines()[0].removeprefix('# ')}")


def _publish(out: Path, make: Callable[[], "Result"]) -> None:
    """The folder is claimed first, so that no work is done for a result that cannot be kept."""
    from asares.runs import write_run
    from asares.storage import replacing_folder

    with replacing_folder(out) as staging:
        result = make()
        write_run(result, staging, out)
    typer.echo(result)
    log.info("\nNext: open %s in a browser, or run", out / "report.html")
    log.info("  asares export %s --to xlsx\n  asares repl %s", *[shlex.quote(str(out))] * 2)
