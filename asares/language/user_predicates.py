"""The user's own predicates, which only Prolog can run."""

import tempfile
import threading
import weakref
from pathlib import Path

import numpy as np

from asares.corpus.columns import Indices, Mask
from asares.errors import AsaresError
from asares.language.background import Background
from asares.language.facts import class_definitions, corpus_facts, lexical_facts
from asares.prolog import engine
from asares.prolog.terms import quote

# Prolog holds one corpus at a time.
_loaded: weakref.WeakSet[Background] = weakref.WeakSet()
_lock = threading.Lock()


def user_test(background: Background, name: str, tokens: list[Indices]) -> Mask:
    """Whether the predicate holds, row by row, for one column of tokens or two."""
    distinct, places = np.unique(np.column_stack(tokens), axis=0, return_inverse=True)
    with _lock:
        try:
            load_background(background)
            truths = engine.ask(f"print_truths({quote(name)},{len(tokens)},{distinct.tolist()})")
        except engine.PrologError as error:
            raise AsaresError(f"{str(error).strip()}\nCorrect the relation's background file.") from None
    return np.array([truth == "1" for truth in truths], dtype=bool)[places.ravel()]


def load_background(background: Background) -> None:
    """Make the corpus and the relation's predicates the content of Prolog's module ``background``."""
    if background in _loaded:
        return
    _loaded.clear()
    corpus, relation, lexicon = background.corpus, background.relation, background.lexicon
    sources = f"['word classes'-{quote(class_definitions(relation))},'background file'-{quote(relation.background)}]"
    engine.ask(engine.use_module("user_predicates"))
    with tempfile.TemporaryDirectory() as folder:
        facts = Path(folder, "facts.pl")
        facts.write_text(corpus_facts(corpus, lexicon) + lexical_facts(corpus.words, lexicon), encoding="utf-8")
        engine.ask(f"load_background({sources},{quote(str(facts))})")
    _loaded.add(background)
