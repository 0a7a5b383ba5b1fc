"""Find an experiment's data by name, or prepare it from what `asares data get` has fetched.

    python -m benchmarks.datasets corpora/en-aviation.conllu.gz relations/wlp-test.examples.tsv

docs/data.md lists the names. Nothing here downloads.
"""

import logging
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import polars as pl

from asares import resources
from asares.catalogue import read_catalogue
from asares.corpus.examples import write_examples
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, read_corpus
from asares.corpus.tagging.writing import tag_files
from asares.errors import SetupError
from asares.progress import log
from asares.storage import replacing_folder
from asares.tables import read_table, write_table

ENGLISH, FRENCH = "en_core_web_sm", "fr_core_news_md"
_TITLES = """automobile-handbook aviation boston-cookbook boy-mechanic-1 boy-mechanic-2 carpentry-woodwork farm-engines
    farm-mechanics handwork-in-wood mechanics-household plumbing storage-battery woodworking"""
ENGLISH_BOOKS = [f"en-{title}" for title in _TITLES.split()]
WLP_ARGUMENTS = ["reagent", "device", "location", "seal", "mention"]
WLP_LABELS = ["acts_on", "site", "using", "creates"]
WLP_SAMPLE_SIZES = (300, 3000)
# The figures in docs/ leave these protocols out as duplicates.
WLP_LEFT_OUT = shutil.ignore_patterns(*(f"protocol_{number}.*" for number in (441, 459, 464, 480, 482, 483, 484, 621)))


def data_folder() -> Path:
    return Path(os.environ.get("ASARES_DATA") or Path(__file__).resolve().parents[2] / "shared" / "data")


def find(name: str) -> Path | None:
    """The file from the data folder, from ``corpora/``, or prepared from the catalogue. If None, the log says why."""
    for path in (data_folder() / name, resources.bundled("corpora", name)):
        if path.exists():
            return path
    stem = name.partition(".")[0]
    recipe = next((recipe for recipe in _RECIPES if stem == recipe or stem.startswith(f"{recipe}-")), None)
    try:
        if recipe and (path := _prepared(recipe, resources.cache("prepared")) / Path(name).name).exists():
            return path
        log.warning("Skipping %s: it is not in %s (set ASARES_DATA).", name, data_folder())
    except SetupError as error:
        log.warning("Skipping %s: %s", name, error)
    return None


@cache
def _prepared(recipe: str, root: Path) -> Path:
    """Made afresh in each process, so never stale. The tagger has its own cache."""
    stem = Path(recipe).name
    with replacing_folder(root / stem) as staging:
        _RECIPES[recipe](staging / f"{stem}.conllu.gz", staging / f"{stem}.examples.tsv")
    return root / stem


def _fetched(name: str) -> Path:
    data = read_catalogue()[name]
    if not data.fetched:
        raise SetupError(f"its source is not fetched. Run: asares data get {name}")
    return data.folder


def _books(name: str, model: str, corpus: Path, _: Path) -> None:
    source = _fetched(name)
    with tempfile.TemporaryDirectory() as texts:
        for book in read_catalogue()[name].downloads:  # they differ in encoding
            Path(texts, book.name).write_text((source / book.name).read_text(book.encoding), "utf-8")
        tag_files([Path(texts)], corpus, ReadOptions(model=model))


def _reuters(corpus: Path, _: Path) -> None:
    folders = [_fetched("reuters") / part for part in ("training", "test")]
    articles = sorted(path for folder in folders for path in folder.iterdir())
    tag_files(articles, corpus, ReadOptions(model=ENGLISH, format="text", encoding="latin-1"))


def _semeval(file: str, corpus: Path, examples: Path) -> None:
    _annotated(_fetched("semeval") / file, corpus, examples)


def _annotated(source: Path, corpus: Path, examples: Path) -> None:
    tag_files([source], corpus, ReadOptions(model=ENGLISH))
    write_examples([source], open_corpus([corpus], ReadOptions()), examples)


def _protocols(split: str, corpus: Path, examples: Path) -> None:
    """The task: each action with each reagent, device, location, seal or mention of its line."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(_fetched("wlp") / split, folder, ignore=WLP_LEFT_OUT, dirs_exist_ok=True)
        for path in Path(folder).glob("*.ann"):  # protocol 352 has a stray line after an entity
            path.write_bytes(re.sub(rb"\n\d.*", b"", path.read_bytes()))
        _annotated(Path(folder), corpus, examples)
    key = ["sent_id", "arg1", "arg2"]
    links = read_table(examples, [*key, "label"]).filter(pl.col("label").is_in(WLP_LABELS))
    labels = links.select(*key, "label").unique(key, keep="first")
    table = _protocol_candidates(corpus).join(labels, on=key, how="left", maintain_order="left").fill_null("none")
    write_table(table, examples)
    for size in WLP_SAMPLE_SIZES if split == "train" else ():
        write_table(_balanced_sample(table, size), examples.with_name(f"wlp-train-{size}.examples.tsv"))


def _protocol_candidates(path: Path) -> pl.DataFrame:
    corpus = read_corpus([path])
    sent_id = corpus.sentences["sent_id"].gather(corpus.words["sentence"])
    words = corpus.words.select(sent_id, "id", "sem").cast(pl.String)

    def entities(kinds: list[str], column: str) -> pl.DataFrame:
        of_kind = pl.col("sem").str.contains(f"(^|,)({'|'.join(kinds)})(,|$)")
        return words.filter(of_kind).select("sent_id", pl.col("id").alias(column))

    arguments, actions = entities(WLP_ARGUMENTS, "arg1"), entities(["action"], "arg2")
    return arguments.join(actions, on="sent_id", maintain_order="left_right").filter(pl.col("arg1") != pl.col("arg2"))


def _balanced_sample(table: pl.DataFrame, size: int) -> pl.DataFrame:
    """``size`` examples of acts_on, and as many other candidates as its counter-examples."""
    binary = table.with_columns(pl.col("label").replace_strict({"acts_on": "acts_on"}, default="none"))
    return binary.filter(pl.int_range(pl.len()).shuffle(seed=0).over("label") < size)


# Each writes a corpus and, if it has labels, its examples.
_RECIPES: dict[str, Callable[[Path, Path], None]] = {
    "corpora/en-woodworking": partial(_books, "en-woodworking", ENGLISH),
    "corpora/en-aviation": partial(_books, "en-aviation", ENGLISH),
    "corpora/fr-cuisine": partial(_books, "fr-cuisine", FRENCH),
    "corpora/en-reuters": _reuters,
    "relations/wlp-train": partial(_protocols, "train"),
    "relations/wlp-dev": partial(_protocols, "dev"),
    "relations/wlp-test": partial(_protocols, "test"),
    "relations/semeval-train": partial(_semeval, "TRAIN_FILE.TXT"),
    "relations/semeval-test": partial(_semeval, "TEST_FILE_FULL.TXT"),
}

if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    found = [find(name) for name in sys.argv[1:]]
    print(*filter(None, found), sep="\n")
    sys.exit(None in found)
