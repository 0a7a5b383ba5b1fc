"""What the commands do, as functions. docs/python.md shows them at work."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import polars as pl

from asares.corpus.adjustments import adjusted_like
from asares.corpus.assembly import as_lemma
from asares.corpus.columns import Corpus
from asares.corpus.examples import listed_pairs, read_examples, read_lemmas, read_pairs
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, open_docs
from asares.corpus.shards import Shards
from asares.corpus.summary import require_nouns_and_verbs
from asares.errors import AsaresError, InputError
from asares.inspection import load_current_run
from asares.language.clause import Rule
from asares.language.relation import Relation
from asares.language.relation_file import load_relation
from asares.learning.induction import NONE
from asares.learning.judgements import NO_JUDGEMENTS
from asares.learning.run import Run
from asares.learning.running import apply_run, check_settings, learn_run
from asares.learning.settings import Settings
from asares.learning.task import PAIR, Task
from asares.lexicon.compiled import checksum
from asares.lexicon.lexicon import Lexicon
from asares.lexicon.loading import load_lexicon
from asares.progress import log
from asares.prolog import engine
from asares.result import Result
from asares.rules.files import fault_in_label, read_rules
from asares.runs import RULES_FILE, corpus_for, lexicon_paths_for, relation_for

if TYPE_CHECKING:
    from spacy.tokens import Doc

File: TypeAlias = str | PathLike[str]
Text: TypeAlias = "File | Iterable[File] | Doc | Iterable[Doc] | Corpus | Shards"
Pairs: TypeAlias = File | Iterable[PathLike[str]] | Iterable[tuple[str, ...]]

_MOST_NAMED = 3


def read(corpus: Text, **options: Any) -> Shards:
    """A corpus from files, folders or spaCy Docs. The options are those of `ReadOptions`, such as ``terms="auto"``."""
    if isinstance(corpus, Corpus | Shards):
        if options:
            raise AsaresError(f"this corpus is already read. Give {', '.join(options)} when you read its files.")
        return corpus if isinstance(corpus, Shards) else Shards.of(corpus)
    items = [corpus] if isinstance(corpus, str | PathLike) or hasattr(corpus, "vocab") else list(corpus)
    if all(isinstance(item, str | PathLike) for item in items):
        return open_corpus([Path(cast(File, item)) for item in items], ReadOptions(**options))
    return open_docs(cast("list[Doc]", items), ReadOptions(**options))


def learn(
    corpus: Text,
    relation: File | None = None,
    *,
    method: str | None = None,
    examples: File | None = None,
    pairs: Pairs | None = None,
    exclude: File | Iterable[str] = (),
    lexicon: File | Iterable[File] = (),
    rank: str = Settings.rank,
    measure: str = Settings.measure,
    selection: str = Settings.selection,
    rounds: int = Settings.rounds,
    seed: int = Settings.seed,
) -> Result:
    """Learn rules for a relation, qualia by default, and rank the pairs of lemmas.

    ``pairs`` is a file, several Paths, or tuples such as ``("knife", "cut")`` and ``("knife", "see", "0")``.
    """
    settings = Settings(
        method or ("supervised" if examples else Settings.method), rank, measure, selection, rounds, seed
    )
    _check_labels(settings, examples is not None, pairs is not None)
    language = load_relation(Path(relation or ("pairs" if examples else "qualia")), any_tokens=examples is not None)
    if settings.method != "mi3":
        engine.start()
    shards = read(corpus)
    if language.candidates.body:
        require_nouns_and_verbs(shards)
    excluded = read_lemmas(Path(exclude)) if isinstance(exclude, str | PathLike) else [*map(as_lemma, exclude)]
    given = _examples(Path(examples), shards, language) if examples else None
    task = Task(shards, language, _lexicon(shards, lexicon), given)
    run = learn_run(task, settings, NO_JUDGEMENTS if pairs is None else _known(pairs, task), excluded)
    return _result(run, examples=examples, pairs=pairs, exclude=exclude)


def apply(
    rules: File | Run | Sequence[Rule],
    corpus: Text,
    relation: File | None = None,
    *,
    examples: File | None = None,
    pairs: Pairs | None = None,
    lexicon: File | Iterable[File] = (),
    rank: str = Settings.rank,
    measure: str = Settings.measure,
) -> Result:
    """Run rules on a corpus. They come from a rule file, which is parsed and never executed, or from a run.

    A run lends its relation, lexicon, corrections, terms and stop list. ``pairs`` are judgements, for the ranking.
    """
    shards, origin = read(corpus), rules.corpus if isinstance(rules, Run) else None
    if isinstance(rules, str | PathLike):
        path = Path(rules, RULES_FILE) if Path(rules).is_dir() else Path(rules)
        language = load_relation(Path(relation)) if relation else relation_for(path)
        chosen: Sequence[Rule] = read_rules(path, language)
        if not chosen:
            raise InputError("there is no rule here. Learn some with any method but mi3, or write one.", path)
        lexicon, origin = lexicon or lexicon_paths_for(path, shards.language), corpus_for(path)
    elif isinstance(rules, Run):
        language, chosen = load_relation(Path(relation)) if relation else rules.relation, rules.rules
        lexicon = lexicon or (
            rules.lexicon.paths if rules.lexicon and rules.lexicon.language == shards.language else ()
        )
    else:
        language, chosen = load_relation(Path(relation or "qualia")), rules
    for number, rule in enumerate(chosen, 1):
        if fault := language.fault_in(rule.clause):
            raise AsaresError(f"rule {number}: {fault}")
    shards = adjusted_like(origin, shards) if origin else shards
    given = read_examples(Path(examples), shards) if examples else None
    task = Task(shards, language, _lexicon(shards, lexicon), given)
    run = apply_run(task, chosen, Settings(rank=rank, measure=measure), None if pairs is None else _known(pairs, task))
    return _result(run, rules=rules, examples=examples, pairs=pairs)


def load(folder: File) -> Result:
    """The run that `Result.save` or a command wrote to this folder, following any edits to its rules.pl."""
    return _result(load_current_run(Path(folder)))


def _check_labels(settings: Settings, examples: bool, pairs: bool) -> None:
    check_settings(settings)
    if examples and (pairs or settings.method not in ("supervised", "mi3")):
        raise AsaresError("--examples are the only labels of a run. Leave out --pairs and --method, or --examples.")
    if settings.method == "supervised" and not (examples or pairs):
        raise AsaresError("--method supervised needs labels. Give --examples or --pairs.")


def _lexicon(shards: Shards, paths: File | Iterable[File]) -> Lexicon | None:
    named = [Path(paths)] if isinstance(paths, str | PathLike) else [*map(Path, paths)]
    lexicon = load_lexicon(shards.language, named)
    sources = " and ".join(source["name"] for source in lexicon.description) if lexicon else "none"
    hint = " (`asares data get wolf` fetches one)" if shards.language == "fr" and not lexicon else ""
    log.info("Language: %s. Lexicon: %s%s.", shards.language or "not known (see --language)", sources, hint)
    return lexicon


def _examples(path: Path, shards: Shards, relation: Relation) -> pl.DataFrame:
    examples = read_examples(path, shards).with_columns(pl.col("label").replace({"1": relation.name, "0": NONE}))
    if "" in examples["label"]:
        raise InputError("examples to learn from need a column `label`. Mark a counter-example `none`.", path)
    _check_heads(examples["label"], relation, path)
    return examples


def _known(pairs: Pairs, task: Task) -> pl.DataFrame:
    """Of several files, such as seeds and then judgements, the last to name a pair says whether it holds."""
    items: list[Any] = [Path(pairs)] if isinstance(pairs, str | PathLike) else list(pairs)
    if not (items and all(isinstance(item, PathLike) for item in items)):
        return _present(items, task)
    known, label = pl.concat(_present(item, task) for item in items), pl.col("label")
    known = known.filter((label == "0") == (label.last().over(PAIR) == "0"))
    return known.filter((label != "1") | (label == "1").all().over(PAIR)) if items[1:] else known


def _present(pairs: File | Iterable[tuple[str, ...]], task: Task) -> pl.DataFrame:
    """The user's pairs. Those that the corpus lacks are reported and left out."""
    path = Path(pairs) if isinstance(pairs, str | PathLike) else None
    known = read_pairs(Path(pairs)) if isinstance(pairs, str | PathLike) else listed_pairs(list(pairs))
    _check_heads(known["label"], task.relation, path)
    absent = known.join(task.pairs, on=PAIR, how="anti", maintain_order="left")
    if absent.height == known.height:
        order = ", ".join(f"{literal.predicate}" for literal in task.relation.candidates.body[:2])
        raise InputError(f"no sentence holds any of these pairs. Give lemmas, in the relation's order ({order}).", path)
    for first, second, line in absent.select(*PAIR, "line").head(_MOST_NAMED).iter_rows():
        log.warning("%s, line %d: no candidate is %s, %s. The pair is left out.", path or "pairs", line, first, second)
    if absent.height > _MOST_NAMED:
        log.warning("In all, %d of the %d pairs are not in the corpus, and are left out.", absent.height, known.height)
    return known.join(absent, on=PAIR, how="anti", maintain_order="left")


def _check_heads(labels: pl.Series, relation: Relation, path: Path | None) -> None:
    for label in labels.unique(maintain_order=True):
        if fault := fault_in_label(label, relation):
            raise InputError(fault, path)


def _result(run: Run, **inputs: object) -> Result:
    """The run with the checksums of the files, other than the corpus, that went into it."""
    for name, several in [(name, value) for name, value in inputs.items() if isinstance(value, list)]:
        paths = [each for each in several if isinstance(each, PathLike)]
        inputs |= {f"{name} {number}" if number > 1 else name: path for number, path in enumerate(paths, 1)}
    files = {name: Path(path) for name, path in inputs.items() if isinstance(path, str | PathLike)}
    sums = {name: {"file": path.name, "sha256": checksum([path])} for name, path in files.items() if path.is_file()}
    run = replace(run, settings={**run.settings, **sums})
    return Result(**{field.name: getattr(run, field.name) for field in fields(run)})
