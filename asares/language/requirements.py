"""Refusing rules that ask for what a corpus does not have. They would find nothing, and look as if they had run."""

from collections.abc import Iterable

from asares.corpus.columns import Corpus
from asares.corpus.shards import Shards
from asares.errors import AsaresError
from asares.language.clause import Clause, Literal
from asares.language.relation import Relation
from asares.language.syntax import literal_text
from asares.language.vocabulary import ATTRIBUTES, DEPENDENCY_LINKS
from asares.lexicon.lexicon import Lexicon

_REMEDIES = {
    "upos": "parts of speech, which the corpus lacks. Name its tagset with --tagset",
    "xpos": "the tags of a language's own tagset, which the corpus lacks. Tag it with `asares tag`",
    "feats": "morphological features, which the corpus lacks. Tag it with `asares tag`",
    "entity": "named entities, which the corpus lacks. Tag it with `asares tag`",
    "deprel": "a dependency parse, which the corpus lacks. Parse it with `asares tag`",
    "sem": "semantic classes. Put Sem= in the corpus, or name your table of classes with --lexicon",
    "wordnet": "a wordnet of the corpus's language. Run `asares data get wordnet` (or wolf), or name one with --lexicon",
}


def require_annotations(clauses: Iterable[Clause], relation: Relation, shards: Shards, lexicon: Lexicon | None) -> None:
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
