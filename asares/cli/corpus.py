"""Commands that look at a corpus or prepare one: info, tag and index."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from asares.cli.app import app
from asares.cli.corpus_options import with_corpus_options, with_some_corpus_options
from asares.corpus.options import ReadOptions
from asares.errors import InputError

Corpora = Annotated[list[Path], typer.Argument(metavar="CORPUS", help="Files, folders, an index, or - for a pipe.")]


@app.command()
@with_corpus_options
def info(
    corpus: Corpora,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    *,
    options: ReadOptions,
) -> None:
    """Show what was understood of a corpus, and what will hurt learning."""
    from asares.corpus.reading import open_corpus
    from asares.corpus.summary import summarise

    summary = asdict(summarise(open_corpus(corpus, options)))
    if as_json:
        typer.echo(json.dumps(summary, indent=2))
        return
    warnings = summary.pop("warnings")
    for name, value in summary.items():
        text = f"{value:,}" if isinstance(value, int) else ", ".join(value) if isinstance(value, list) else value
        if name != "terms" or value:
            typer.echo(f"{name.replace('_', ' ').capitalize():18}{text or 'not known'}")
    for warning in warnings:
        typer.echo(f"Warning: {warning}")


@app.command()
@with_some_corpus_options("format", "encoding", "language", "workers", "scheduler")
def tag(
    texts: Annotated[list[Path], typer.Argument(metavar="TEXT", help="Plain text, brat or SemEval files; folders.")],
    model: Annotated[str, typer.Option(metavar="NAME|FOLDER", help="A spaCy model, such as en_core_web_sm.")],
    out: Annotated[Path, typer.Option(metavar="FILE.conllu", help="Compressed if it ends in .gz, .bz2 or .xz.")],
    save_examples: Annotated[
        Path | None, typer.Option(metavar="FILE.tsv", help="Also write the labels of brat or SemEval files.")
    ] = None,
    *,
    options: ReadOptions,
) -> None:
    """Tag and parse raw text with spaCy, into CoNLL-U."""
    from asares.corpus.tagging.writing import tag_files

    sentences = tag_files(texts, out, replace(options, model=model))
    typer.echo(f"Wrote {sentences:,} sentences to {out}")
    if save_examples:
        from asares.corpus.examples import write_examples
        from asares.corpus.reading import open_corpus

        shards = replace(open_corpus(out, ReadOptions(format="conllu")), encoding=options.encoding)
        typer.echo(f"Wrote {write_examples(texts, shards, save_examples):,} examples to {save_examples}")


@app.command()
@with_corpus_options
def index(
    corpus: Corpora,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write. Every command takes it as a corpus.")],
    *,
    options: ReadOptions,
) -> None:
    """Store a corpus as columnar shards, so that it is parsed only once."""
    from asares.corpus.index import write_shards
    from asares.corpus.reading import open_corpus
    from asares.corpus.sources import INDEX_FILE
    from asares.storage import replacing_folder

    if out.resolve() in map(Path.resolve, corpus) and not (out / INDEX_FILE).exists():
        raise InputError("an index here would hide the corpus files. Give --out a folder of its own.", out)
    shards = open_corpus(corpus, options)
    with replacing_folder(out) as staging:
        write_shards(shards, staging)
    sentences = shards.sentence_count
    typer.echo(f"Indexed {sentences:,} sentences in {out} (shards: {len(shards.parts)})")
