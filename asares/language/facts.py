"""A corpus and a relation's word classes as Prolog text, for prolog/background.pl."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards
from asares.language.attributes import LEAST_SHARE, lexical, values_in
from asares.language.relation import Relation
from asares.lexicon.lexicon import Lexicon
from asares.prolog.terms import quote, quoted
from asares.resources import bundled
from asares.storage import replacing_file


def write_facts(shards: Shards, relation: Relation, lexicon: Lexicon | None, path: Path) -> None:
    """Write one file that plain swipl loads: the background predicates, the classes and the corpus."""
    exports = "".join(f":- export({name}/{arity}).\n" for name, arity in defined_predicates(relation).items())
    tokens = sentences = 0
    vocabulary = []
    with replacing_file(path) as temporary, temporary.open("w", encoding="utf-8") as file:
        file.write(bundled("prolog", "background.pl").read_text(encoding="utf-8"))
        file.write(f"\n{exports}\n{class_definitions(relation)}\n{relation.background}\n")
        file.write(":- discontiguous token/10, sentence/4, annotation/3.\n")
        for part in shards.parts:
            corpus = part.load()
            file.write(corpus_facts(corpus, lexicon, tokens, sentences))
            vocabulary.append(corpus.words.select("lemma", "upos").unique(maintain_order=True))
            tokens, sentences = tokens + len(corpus), sentences + corpus.sentences.height
        file.write(lexical_facts(pl.concat(vocabulary), lexicon))


def defined_predicates(relation: Relation) -> dict[str, int]:
    """The predicates that the relation adds to the built-in ones, with their arities."""
    return dict.fromkeys(relation.classes, 1) | dict(relation.predicates)


def class_definitions(relation: Relation) -> str:
    """One clause for each value of each word class."""
    return "".join(
        f"{name}(T) :- {attribute}(T, {quote(value)}){f', {each.parent}(T)' if each.parent else ''}.\n"
        for name, each in relation.classes.items()
        for attribute, value in each.values
    )


def corpus_facts(
    corpus: Corpus, lexicon: Lexicon | None, first_token: int | pl.Expr = 0, first_sentence: int | pl.Expr = 0
) -> str:
    """The facts sentence/4, token/10 and annotation/3, with tokens and sentences numbered from those given."""
    token = pl.int_range(pl.len()) + first_token
    sentences = corpus.sentences.with_columns(first=corpus.starts[:-1], last=corpus.starts[1:] - 1)
    bounds = (pl.col(end).cast(pl.Int64) + first_token for end in ("first", "last"))
    head = pl.when(pl.col("head") == 0).then(pl.lit("none")).otherwise((token + pl.col("head")).cast(pl.String))
    texts = (quoted(pl.col(name)) for name in ("form", "lemma", "upos", "xpos"))
    word = (*texts, _listed("feature", corpus.words["feats"], lexicon), head, quoted(pl.col("deprel")))
    words = corpus.words.with_columns(token=token)
    return "".join(
        [
            _facts(sentences, "sentence", pl.int_range(pl.len()) + first_sentence, quoted(pl.col("sent_id")), *bounds),
            _facts(words, "token", token, pl.col("sentence") + first_sentence, pl.col("id"), *word),
            *_annotations(words, lexicon),
        ]
    )


def lexical_facts(words: pl.DataFrame, lexicon: Lexicon | None) -> str:
    """The facts lexical/4 for a frame of ``lemma`` and ``upos``."""
    distinct = words.select("lemma", "upos").unique(maintain_order=True)
    parts = []
    for name in LEAST_SHARE:
        found = lexical(name, distinct, lexicon).with_columns(value=quoted(pl.col("value")))
        lists = found.group_by("lemma", "upos", maintain_order=True).agg(pl.col("value").str.join(","))
        word = (quoted(pl.col("lemma")), quoted(pl.col("upos")))
        parts.append(_facts(lists, "lexical", *word, pl.lit(name), pl.format("[{}]", "value")))
    return "".join(parts)


def _annotations(words: pl.DataFrame, lexicon: Lexicon | None) -> Iterator[str]:
    form = pl.col("form")
    cased = form.str.contains(r"[^\x00-\x7f]") & (form != form.str.to_lowercase())
    for name, wanted in (("sem", pl.col("sem") != ""), ("entity", pl.col("entity") != ""), ("form", cased)):
        marked = words.filter(wanted)
        yield _facts(marked, "annotation", pl.col("token"), pl.lit(name), _listed(name, marked[name], lexicon))


def _listed(attribute: str, cells: pl.Series, lexicon: Lexicon | None) -> pl.Expr:
    lists = {cell: f"[{','.join(map(quote, values_in(attribute, cell, lexicon)))}]" for cell in cells.unique()}
    return pl.col(cells.name).replace_strict(lists, return_dtype=pl.String)


def _facts(rows: pl.DataFrame, predicate: str, *arguments: pl.Expr) -> str:
    lines = pl.format(f"{predicate}({{}}).\n", pl.concat_str(arguments, separator=","))
    return str(rows.select(lines.str.join("")).item()) if rows.height else ""
