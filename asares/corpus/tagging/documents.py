"""Tagging whole documents: on all cores or a cluster, with progress, and never the same text twice."""

import gzip
import hashlib
import json
import logging
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from pathlib import Path

import polars as pl

from asares import resources
from asares.corpus.cluster import Cluster
from asares.corpus.formats import brat, semeval
from asares.corpus.formats.standoff import Alignment, Span
from asares.corpus.languages import guess_language
from asares.corpus.options import ReadOptions
from asares.corpus.sources import Source
from asares.corpus.tagging.paragraphs import in_parts, paragraphs
from asares.corpus.tagging.tagger import Passage, load_tagger, model_folder, model_language
from asares.corpus.tagging.words import Word, as_conllu, sentences_of
from asares.errors import InputError
from asares.progress import log

RAW_FORMATS = ("text", "brat", "semeval")
_TASK_CHARACTERS = 40_000
_WORTH_A_PROCESS = 150_000  # characters: starting one, with its model, takes as long as tagging these
_ONE_SENTENCE = 800  # characters: a line of a brat file up to this length is not split
_USUAL_MODELS = {"en": "en_core_web_sm", None: "en_core_web_sm"}

Task = list[Passage]


@dataclass(frozen=True)
class Document:
    source: Source
    passages: list[Passage]
    sentence_ids: list[str] = field(default_factory=list)  # one a passage, if the file gives them
    entities: list[Span] = field(default_factory=list)

    @classmethod
    def read(cls, source: Source, text: str, format: str, encoding: str | None) -> "Document":
        if format == "semeval":
            items = semeval.parse(text, source)
            return cls(source, [(item.text, True) for item in items], [item.name for item in items])
        if format == "brat":
            lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
            passages = [(part, len(line) <= _ONE_SENTENCE) for line in lines for part in in_parts(line)]
            return cls(source, passages, entities=brat.read(source.path, encoding).entities)
        return cls(source, [(paragraph, False) for paragraph in paragraphs(text)])

    def tasks(self) -> Iterator[Task]:
        """The cuts depend on the document alone, so the result does not depend on the number of workers."""
        task, size = list[Passage](), 0
        for passage in self.passages:
            task.append(passage)
            size += len(passage[0])
            if size > _TASK_CHARACTERS:
                yield task
                task, size = [], 0
        if task:
            yield task


def tag_documents(documents: Sequence[Document], options: ReadOptions) -> Iterator[tuple[Source, str]]:
    """Each document's CoNLL-U, in parts that end with a sentence."""
    model = _checked_model(documents, options)
    tasks = [list(document.tasks()) for document in documents]
    results = _results(list(chain.from_iterable(tasks)), model, options)
    for document, own in zip(documents, tasks, strict=True):
        parts: Iterable[list[list[Word]]] = (next(results) for _ in own)
        if document.entities:
            parts = [list(chain.from_iterable(parts))]
            _mark_entities(list(chain.from_iterable(*parts)), document.entities)
        name, given, number = document.source.document, iter(document.sentence_ids), 0
        for part in parts:
            texts = []
            for sentence in chain.from_iterable(map(sentences_of, part)):
                number += 1
                comments = {"newdoc id": name} if number == 1 else {}
                comments["sent_id"] = next(given, None) or f"{'_'.join(name.split())}-{number}"
                texts.append(as_conllu(sentence, comments))
            yield document.source, "".join(texts)
    next(results, None)  # lets the progress bar close


def _checked_model(documents: Sequence[Document], options: ReadOptions) -> str:
    sample = " ".join(text for document in documents[:200] for text, _ in document.passages[:1000])
    language = guess_language(pl.Series(sample.split(), dtype=pl.String))
    usual, place = _USUAL_MODELS.get(language, f"{language}_core_news_md"), str(documents[0].source)
    if not options.model:
        message = f"this is raw text. Name a spaCy model to tag it: likely --model {usual}"
        raise InputError(f"{message} (or, if it is tagged, give its --format).", place)
    folder = model_folder(options.model)
    if language and not options.language and model_language(folder) not in (language, "xx"):
        message = f"the text seems to be in {language}, and the model is for {model_language(folder)}."
        raise InputError(f"{message} Use --model {usual}, or insist with --language {model_language(folder)}.", place)
    return str(folder) if Path(options.model).exists() else options.model


def _mark_entities(words: list[Word], entities: list[Span]) -> None:
    alignment = Alignment([word.form for word in words], [word.head for word in words])
    for span in entities:
        word = words[alignment.head(span)]
        word.sem = ",".join(dict.fromkeys(filter(None, [*word.sem.split(","), span.kind])))


def _results(tasks: list[Task], model: str, options: ReadOptions) -> Iterator[list[list[Word]]]:
    folder = resources.cache("tagged")
    files = [folder / f"{hashlib.sha256(json.dumps([_recipe(model), task]).encode()).hexdigest()}.gz" for task in tasks]
    missing = {file: task for file, task in zip(files, tasks, strict=True) if not file.exists()}
    fresh = _run(list(missing.values()), model, options)
    for file, task in zip(files, tasks, strict=True):
        try:
            data = next(fresh) if missing.pop(file, None) else file.read_bytes()
            rows = json.loads(gzip.decompress(data))
        except (FileNotFoundError, PermissionError, gzip.BadGzipFile, EOFError, zlib.error, ValueError):
            data = _tag(model, task)  # the cached copy is damaged or gone
            rows = json.loads(gzip.decompress(data))
        _remember(file, data)
        yield [[Word(*row) for row in passage] for passage in rows]
    next(fresh, None)


def _remember(file: Path, data: bytes) -> None:
    try:
        if not file.exists() or file.read_bytes() != data:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the user's text
            file.write_bytes(data)
    except OSError as error:
        log.debug("Not cached: %s", error)


@cache
def _recipe(model: str) -> str:
    """Whatever changes the tags of a text: the model's files, and the code in this folder."""
    files = sorted(path for path in model_folder(model).rglob("*") if path.is_file())
    stamps = repr([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]).encode()
    code = (Path(__file__).with_name(name).read_bytes() for name in ("tagger.py", "imperatives.py", "words.py"))
    return hashlib.sha256(b"".join([stamps, *code])).hexdigest()


def _tag(model: str, task: Task) -> bytes:
    rows = [
        [[getattr(word, name) for name in Word.__slots__] for word in words] for words in load_tagger(model).tag(task)
    ]
    return gzip.compress(json.dumps(rows).encode(), compresslevel=1)


def _run(tasks: list[Task], model: str, options: ReadOptions) -> Iterator[bytes]:
    if not tasks:
        return
    import joblib
    from rich.console import Console
    from rich.progress import Progress

    sizes = [sum(len(text) for text, _ in task) for task in tasks]
    total, done, tag = sum(sizes), 0, partial(_tag, model)
    if cluster := Cluster.of(options):
        results = cluster.map(tag, tasks)
    else:
        processes = min(joblib.cpu_count(), total // _WORTH_A_PROCESS + 1)
        results = joblib.Parallel(processes, return_as="generator")(map(joblib.delayed(tag), tasks))
    log.info("Tagging %s characters with %s", f"{total:,}", Path(model).name)
    drawn = sys.stderr.isatty() and log.isEnabledFor(logging.INFO)
    with Progress(console=Console(stderr=True), transient=True, disable=not drawn, redirect_stdout=False) as progress:
        bar = progress.add_task("Tagging", total=total)
        for size, result in zip(sizes, results, strict=True):
            if not drawn and 10 * (done + size) // total > 10 * done // total:
                log.info("Tagged %d%%", 100 * (done + size) // total)
            done += size
            progress.update(bar, completed=done)
            yield result
