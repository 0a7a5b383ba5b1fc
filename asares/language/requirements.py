"""Refusing rules that ask for what a corpus does not have. They would find nothing, and look as if they had run."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial

from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards
from asares.errors import AsaresError
from asares.language.attributes import values_in
from asares.language.clause import Clause, Literal
from asares.language.relation import Relation
from asares.language.syntax import literal_text
from asares.language.vocabulary import ATTRIBUTES, DEPENDENCY_LINKS
from asares.lexicon.lexicon import Lexicon
from asares.progress import log

_REMEDIES = {
    "upos": "parts of speech, which the corpus lacks. Name its tagset with --tagset",
    "xpos": "the tags of a language's own tagset, which the corpus lacks. Tag it with `asares tag`",
    "feats": "morphological features, which the corpus lacks. Tag it with `asares tag`",
    "entity": "named entities, which the corpus lacks. Tag it with `asares tag`",
    "deprel": "a dependency parse, which the corpus lacks. Parse it with `asares tag`",
    "sem": "semantic classes. Put Sem= in the corpus, or name your table of classes with --lexicon",
    "wordnet": "a wordnet of the corpus's language. Run `asares data get wordnet` (or wolf), or give --lexicon",
}
_TAGS = ("upos", "xpos", "feature", "entity", "role")
# The labels that tell the two schemes apart. Their trees differ in shape too, so no renaming would do.
_SCHEMES = {
    "spaCy's English labels (dobj, prep, pobj)": {"dobj", "prep", "pobj", "nsubjpass", "auxpass", "relcl", "pcomp"},
    "Universal Dependencies (obj, obl, case)": {
        "obj",
        "obl",
        "nsubj:pass",
        "aux:pass",
        "acl:relcl",
        "obl:arg",
        "obl:mod",
    },
}


def require_annotations(clauses: Sequence[Clause], relation: Relation, shards: Shards, lexicon: Lexicon | None) -> None:
    available = {"form", "lemma"}.union(*shards.map(_layers))
    available |= {"wordnet"} if lexicon and lexicon.has_wordnet else set()
    available |= {"sem"} if lexicon and lexicon.user.names else set()
    for clause in clauses:
        for literal in clause.body:
            for choices in _needs(literal, relation):
                if available.isdisjoint(choices):
                    raise AsaresError(
                        f"{literal_text(literal)}, in a clause for {clause.label}, needs {_REMEDIES[choices[-1]]}."
                    )
    _check_tags(clauses, shards)


def _check_tags(clauses: Sequence[Clause], shards: Shards) -> None:
    """Rules for another scheme of labels are refused. Any other tag that never occurs may be rare, or a slip."""
    wanted = list(dict.fromkeys(tag for clause in clauses for tag in _tags_in(clause)))
    names = {name for name, _ in wanted}
    present = set[tuple[str, str]]().union(*shards.map(partial(_tags_of, names))) if wanted else set()
    for name, value in (tag for tag in wanted if tag not in present):
        values = sorted(each for kind, each in present if kind == name)
        schemes = [scheme for scheme, labels in _SCHEMES.items() if not labels.isdisjoint(values)]
        for scheme, labels in _SCHEMES.items():
            if name == "role" and value in labels and schemes and scheme not in schemes:
                raise AsaresError(
                    f"the label {value} belongs to {scheme}, but the corpus is parsed with {schemes[0]}. "
                    "Use the corpus's labels, or learn the rules on a corpus that is parsed like this one."
                )
        guess = "".join(f" Did you mean {similar}?" for similar in get_close_matches(value, values, n=1))
        log.warning("No word of the corpus has the %s %s, which a rule names.%s", name, value, guess)


def _tags_in(clause: Clause) -> Iterator[tuple[str, str]]:
    for literal in clause.body:
        name, *values = (
            literal.constants if literal.predicate == "none_between" else (literal.predicate, *literal.constants)
        )
        name = "role" if name in ("dep", "has_dependent") else str(name)
        yield from ((name, str(value)) for value in values if name in _TAGS)


def _tags_of(names: set[str], corpus: Corpus, _: int) -> set[tuple[str, str]]:
    cells = ((name, cell) for name in names for cell in corpus.column(ATTRIBUTES[name]).values)
    return {(name, value) for name, cell in cells for value in values_in(name, cell, None)}


def _layers(corpus: Corpus, _: int) -> set[str]:
    return {name for name in _REMEDIES if name in corpus.words.columns and corpus.has(name)}


def _needs(literal: Literal, relation: Relation) -> list[list[str]]:
    """Lists of annotations. The literal needs one from each."""
    name = str(literal.constants[0]) if literal.predicate == "none_between" else literal.predicate
    if name in DEPENDENCY_LINKS:
        return [["deprel"]]
    if name in ATTRIBUTES:
        return [[ATTRIBUTES[name]]]
    return [[ATTRIBUTES[each] for each, _ in relation.classes[above].values] for above in relation.lineage(name)]
