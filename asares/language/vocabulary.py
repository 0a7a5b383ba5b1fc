"""The built-in predicates of the hypothesis language. prolog/background.pl defines what they mean."""

# attribute(Token, Value), and the annotation that each one reads.
ATTRIBUTES = {
    "form": "form",
    "lemma": "lemma",
    "upos": "upos",
    "xpos": "xpos",
    "feature": "feats",
    "entity": "entity",
    "role": "deprel",
    "has_dependent": "deprel",
    "sem": "sem",
    "supersense": "wordnet",
    "kind_of": "wordnet",
    "verb_print": "wordnet",
}

# The kinds of a predicate's arguments. A class is the name of a word class, an attribute one of the above.
SIGNATURES: dict[str, list[tuple[str, ...]]] = {
    **{attribute: [("token", "text")] for attribute in ATTRIBUTES},
    "initial": [("token",)],
    "suc": [("token", "token")],
    "pred": [("token", "token")],
    "precedes": [("token", "token")],
    "same_sentence": [("token", "token")],
    "same_lemma": [("token", "token")],
    "within": [("token", "token", "number")],
    "in_between": [("token", "token", "token")],
    "none_between": [("token", "token", "class"), ("token", "token", "attribute", "text")],
    "dep": [("token", "text", "token")],
    "governs": [("token", "token")],
    "dominates": [("token", "token")],
}

DEPENDENCY_LINKS = frozenset({"dep", "governs", "dominates"})
