"""Labelled examples from brat and SemEval files, found again among the words of a tagged corpus."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import permutations
from pathlib import Path

import polars as pl

from asares.corpus.columns import Corpus
from asares.corpus.formats import brat, semeval
from asares.corpus.formats.standoff import Alignment, Annotated, squeeze
from asares.corpus.shards import Shards
from asares.corpus.sources import Source, find_sources, read_text
from asares.errors import InputError
from asares.progress import log

_SCHEMA = pl.Schema({"sentence": pl.Int32, "id1": pl.Int32, "id2": pl.Int32, "label": pl.String})


def read_annotations(path: Path, shards: Shards) -> pl.DataFrame | None:
    """The examples, as ``read_examples`` gives them; None if the path is in neither format."""
    if path.is_dir():
        texts = [source for source in find_sources(path) if source.path.with_suffix(".ann").exists()]
        if not texts:
            raise InputError("this folder holds no brat .txt and .ann files.", path)
        items = [(source.document, brat.read(source.path, shards.encoding)) for source in texts]
        return _examples(items, "document", shards, path)
    if path.suffix == ".ann" or (path.suffix == ".txt" and path.with_suffix(".ann").exists()):
        return _examples([(path.stem, brat.read(path.with_suffix(".txt"), shards.encoding))], "document", shards, path)
    source = Source(path, path.name)
    if path.is_file():
        with source.open() as file:
            start = file.read(5000).decode("utf-8-sig", "replace").lstrip()
        if semeval.SENTENCE.match(start.partition("\n")[0]):
            sentences = semeval.parse(read_text(source, shards.encoding), source)
            return _examples([(item.name, item) for item in sentences], "sent_id", shards, path)
    return None


def _examples(items: list[tuple[str, Annotated]], key: str, shards: Shards, path: Path) -> pl.DataFrame:
    """A name narrows the search and the text confirms it, since folders and files may repeat names."""
    numbers = pl.concat(shards.map(partial(_named, key, [_base(name) for name, _ in items]))).to_numpy()
    corpus = shards.take(numbers)
    forms, heads, ids = (corpus.words[name].to_list() for name in ("form", "head", "id"))
    places = numbers[corpus.sentence_of].tolist()
    units = corpus.sentences.with_row_index().group_by("file", key, maintain_order=True).agg("index")
    found: dict[tuple[str, str], list[tuple[str, int, Alignment]]] = defaultdict(list)
    for _, name, rows in units.iter_rows():
        first, end = int(corpus.starts[rows[0]]), int(corpus.starts[rows[-1] + 1])
        alignment = Alignment(forms[first:end], heads[first:end])
        found[_base(name), alignment.text].append((name, first, alignment))

    # In brat, two entities left unlinked are a counter-example if their kinds are linked elsewhere.
    kinds = {(link.arg1.kind, link.arg2.kind) for _, item in items for link in item.links}
    rows, lost, apart = [], [], 0
    for name, item in items:
        if not (matches := found.get((_base(name), squeeze(item.text)))):
            lost += [name] if item.links or item.entities else []
            continue
        _, first, alignment = max(matches, key=lambda match: match[0] == name)
        for one, other, label in _labelled(item, alignment, kinds, places, first):
            if places[one] == places[other] and one != other:
                rows.append((places[one], ids[one], ids[other], label))
            else:
                apart += 1
    if lost and not (shards.restricted and rows):
        raise InputError(
            f"the corpus has no {'document' if key == 'document' else 'sentence'} {lost[0]!r} with this text "
            f"({len(lost):,} are missing). Give these same files as the corpus, with --model.",
            path,
        )
    if lost:
        log.warning("%s: %d annotated texts lie outside the selected documents.", path, len(lost))
    if apart:
        log.warning("%s: %d links join two sentences, or a word to itself, and are left out.", path, apart)
    return pl.DataFrame(rows, _SCHEMA, orient="row").unique(maintain_order=True)


def _labelled(
    item: Annotated, alignment: Alignment, kinds: set[tuple[str, str]], places: list[int], first: int
) -> Iterator[tuple[int, int, str]]:
    """Pairs of tokens with their labels. ``places`` gives each token's sentence."""
    linked = set()
    for link in item.links:
        pair = first + alignment.head(link.arg1), first + alignment.head(link.arg2)
        linked.add(pair)
        yield *pair, "none" if link.label.lower() == "other" else link.label
    by_sentence = defaultdict(list)
    for span in item.entities:
        token = first + alignment.head(span)
        by_sentence[places[token]].append((token, span.kind))
    for entities in by_sentence.values():
        for (one, kind), (other, other_kind) in permutations(sorted(entities), 2):
            if (kind, other_kind) in kinds and (one, other) not in linked and one != other:
                yield one, other, "none"


def _base(name: str) -> str:
    return name.rpartition("/")[2]


def _named(key: str, names: list[str], corpus: Corpus, first: int) -> pl.Series:
    return corpus.sentences[key].str.replace(".*/", "").is_in(names).arg_true().cast(pl.Int32) + first
