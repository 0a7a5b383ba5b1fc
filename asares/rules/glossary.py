"""Classes, attributes and dependency labels (UD's and spaCy's) in everyday words."""

import re

from asares.rules.spelling import quoted, with_article

ADJECTIVES = ("singular", "plural", "finite")
_CLASSES = {name: f"is {name}" for name in ADJECTIVES} | {
    "initial": "is the first word of the sentence",
    "punctuation": "is a punctuation mark",
}
_ATTRIBUTES = {
    "lemma": "is {}",
    "form": "is a word spelled {}",
    "upos": "is a word tagged {}",
    "xpos": "is a word tagged {}",
    "feature": "has the feature {}",
    "entity": "is a name of type {}",
    "sem": "is a word of the class {}",
    "supersense": "is a word of the WordNet class {}",
    "kind_of": "is a kind of {}",
    "verb_print": "is a kind of {}",
}
# Each phrase goes between a dependent and its head.
_ROLES = {
    label: phrase
    for labels, phrase in {
        "nsubj": "the subject of",
        "nsubjpass nsubj:pass": "the passive subject of",
        "csubj csubjpass csubj:pass": "a subject clause of",
        "obj dobj pobj": "the object of",
        "iobj dative": "the indirect object of",
        "obl obl:arg": "an oblique complement of",
        "obl:mod": "an oblique modifier of",
        "obl:agent": "the agent of",
        "agent": "the agent marker of",
        "prep": "a preposition attached to",
        "case": "the preposition of",
        "pcomp ccomp": "a complement clause of",
        "xcomp": "an open complement of",
        "acomp": "an adjective complement of",
        "attr": "the attribute of",
        "oprd": "the object predicate of",
        "advcl": "an adverbial clause of",
        "acl": "a clause that modifies",
        "relcl acl:relcl": "a relative clause on",
        "amod": "an adjectival modifier of",
        "advmod": "an adverbial modifier of",
        "npadvmod": "an adverbial noun phrase of",
        "nmod": "a nominal modifier of",
        "nummod": "a number that modifies",
        "quantmod": "a quantity modifier of",
        "poss nmod:poss": "the possessor of",
        "appos": "an apposition to",
        "compound": "a compound modifier of",
        "prt compound:prt": "the particle of",
        "fixed flat": "a part of the expression begun by",
        "conj": "a conjunct coordinated with",
        "cc preconj": "a coordinator attached to",
        "det predet": "the determiner of",
        "aux": "an auxiliary of",
        "auxpass aux:pass": "the passive auxiliary of",
        "cop": "the copula of",
        "mark": "the subordinator of",
        "neg": "the negation of",
        "expl": "an expletive of",
        "punct": "a punctuation mark attached to",
        "parataxis": "a clause set beside",
        "dep": "an unclassified dependent of",
    }.items()
    for label in labels.split()
}


def class_phrase(name: str) -> str:
    """What a class says of a word, starting with "is"."""
    return _CLASSES.get(name) or f"is {with_article(name.replace('_', ' '))}"


def value_phrase(attribute: str, value: str) -> str:
    """What an attribute's value says of a word, starting with "is" or "has"."""
    if attribute == "role":
        return "is the root of the sentence" if value.lower() == "root" else f"is {role_phrase(value)} another word"
    if attribute == "has_dependent":
        return f"has a dependent that is {role_phrase(value)} it"
    if attribute in ("kind_of", "verb_print"):
        value = re.sub(r"\.[nv]\.\d+$", "", value).replace("_", " ")
    return _ATTRIBUTES[attribute].format(_cited(value))


def role_phrase(label: str) -> str:
    general, _, subtype = label.partition(":")
    if label not in _ROLES and general in _ROLES and subtype:
        noun, _, preposition = _ROLES[general].rpartition(" ")
        return f"{noun} ({_cited(label)}) {preposition}"
    return _ROLES.get(label) or f"a {_cited(label)} dependent of"


def _cited(text: str) -> str:
    return f"“{text if text.isprintable() else quoted(text)[1:-1]}”"
