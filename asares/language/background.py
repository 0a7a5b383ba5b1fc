"""A corpus seen through a relation's language: the arrays behind each one-token literal."""

from dataclasses import dataclass, field

import numpy as np

from asares.corpus.columns import Corpus, Mask
from asares.language.attributes import Attribute, attribute
from asares.language.relation import Relation
from asares.lexicon.lexicon import Lexicon


@dataclass(frozen=True, eq=False)
class Background:
    corpus: Corpus
    relation: Relation
    lexicon: Lexicon | None = None
    _masks: dict[tuple[str, ...], Mask] = field(default_factory=dict, repr=False)

    def attribute(self, name: str) -> Attribute:
        return attribute(name, self.corpus, self.lexicon)

    def holds(self, name: str, *values: str) -> Mask:
        """Whether each token is in a class, as in ``holds("noun")``, or has a value: ``holds("lemma", "with")``."""
        key = (name, *values)
        if key not in self._masks:
            self._masks[key] = self.attribute(name).holds(*values) if values else self._members(name)
        return self._masks[key]

    def _members(self, name: str) -> Mask:
        word_class = self.relation.classes[name]
        own: Mask = np.any([self.holds(*value) for value in word_class.values], axis=0)
        return own & self.holds(word_class.parent) if word_class.parent else own
