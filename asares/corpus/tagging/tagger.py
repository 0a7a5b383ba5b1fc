"""A spaCy model, with the repairs for instructions."""

import importlib.util
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from asares.corpus.tagging import imperatives
from asares.corpus.tagging.imperatives import Verbs, Wording
from asares.corpus.tagging.words import Word, select, sentences_of
from asares.errors import SetupError

if TYPE_CHECKING:
    from spacy.tokens import Doc

Tokens = list[tuple[str, bool]]  # each form, and whether a space follows it
Passage = tuple[str, bool]  # a text, and whether it is known to be one sentence
_REFERENCES = {"fig", "figs", "no", "nos", "pl", "pp", "vol", "chap", "sec", "ref"}
_BATCH = 32  # paragraphs; larger batches take more memory and are no faster


def require_spacy() -> ModuleType:
    try:
        import spacy
    except ImportError:
        raise SetupError("Raw text and DocBin files need spaCy. Install it: python -m pip install spacy") from None
    return spacy


def model_folder(name: str) -> Path:
    """Where a model is, found without loading spaCy."""
    if (Path(name) / "config.cfg").is_file():
        return Path(name).resolve()
    package = importlib.util.find_spec(name) if name.isidentifier() else None
    for outer in [Path(name), *([Path(package.origin).parent] if package and package.origin else [])]:
        for inner in sorted(outer.glob("*-*/config.cfg")):  # a package keeps its model one level down
            return inner.parent.resolve()
    if not importlib.util.find_spec("spacy"):
        require_spacy()  # raises: spaCy is the first thing to install
    remedy = f"Install it: python -m spacy download {name}" if name.isidentifier() else "Give a model's name or folder."
    raise SetupError(f"No spaCy model is named {name}. {remedy}")


def model_language(folder: Path) -> str:
    try:
        return str(json.loads((folder / "meta.json").read_bytes())["lang"])
    except (OSError, ValueError, KeyError, TypeError):
        raise SetupError(f"{folder} is not a whole spaCy model. Install it again.") from None


@cache
def load_tagger(model: str) -> "Tagger":
    return Tagger(model)


class Tagger:
    def __init__(self, model: str) -> None:
        try:
            self._model = require_spacy().load(model_folder(model))
        except (OSError, ValueError, KeyError) as error:
            raise SetupError(f"spaCy cannot load {model}: {str(error).strip().splitlines()[0]}") from None
        if not {"parser", "senter", "sentencizer"} & set(self._model.pipe_names):
            self._model.add_pipe("sentencizer")
        self._verbs = Verbs.of(self._model)

    def tag(self, passages: Sequence[Passage]) -> list[list[Word]]:
        """The words of each passage."""
        texts = [self._tokens(text) for text, _ in passages]
        french = self._model.lang == "fr"
        wordings: list[Wording] = [
            imperatives.french_wording(forms, self._verbs) if french else [(form, at) for at, form in enumerate(forms)]
            for forms in ([form for form, _ in tokens] for tokens in texts)
        ]
        tagged = self._analyse(texts, wordings, [whole for _, whole in passages])
        if french:
            for words in tagged:
                imperatives.mend_french(words, self._verbs)
        return self._with_english_orders(tagged) if self._model.lang == "en" else tagged

    def _tokens(self, text: str) -> Tokens:
        """As spaCy cuts them, but with French pronouns as the treebanks have them: égouttez, -les."""
        tokens: Tokens = []
        for token in self._model.make_doc(text):
            tokens.append((token.text, bool(token.whitespace_)))
            if self._model.lang == "fr" and len(tokens) > 2 and tokens[-2] == ("-", False):
                (verb, spaced), pronoun = tokens[-3], "-" + token.text
                if not spaced and imperatives.FRENCH_CLITIC.fullmatch(pronoun) and re.search("(?i)(ez|ites)$|^-", verb):
                    tokens[-2:] = [(pronoun, tokens[-1][1])]
        return tokens

    def _analyse(self, texts: list[Tokens], wordings: list[Wording], whole: list[bool]) -> list[list[Word]]:
        """Tag each text in its wording, and give the analysis back to the words that were really written."""
        docs = map(self._doc, texts, wordings, whole)
        tagged = []
        for tokens, wording, doc in zip(texts, wordings, self._model.pipe(docs, batch_size=_BATCH), strict=True):
            if len(doc) != len(wording):
                raise SetupError("This model merges or splits tokens after its tokeniser. Remove that component.")
            places = sorted((place, at) for at, (_, place) in enumerate(wording) if place is not None)
            words = select(list(map(Word.of, doc)), [at for _, at in places])
            for word, token in zip(words, tokens, strict=True):
                word.form, word.space_after = token
            if words:
                words[-1].space_after = True
            tagged.append(words)
        return tagged

    def _doc(self, tokens: Tokens, wording: Wording, whole: bool) -> "Doc":
        from spacy.tokens import Doc

        moved = [place is None or text != tokens[place][0] for text, place in wording]
        spaces = [place is None or tokens[place][1] or moved[at] for at, (_, place) in enumerate(wording)]
        # No sentence may begin between a reworded verb and the words put before it, or within "Fig. 12".
        texts = [text for text, _ in wording]
        joined = {at for at in range(1, len(texts)) if moved[at - 1] and _is_before(wording, at)}
        for at in range(2, len(texts)):
            if texts[at - 1] == "." and texts[at][0].isdigit() and texts[at - 2].lower() in _REFERENCES:
                joined |= {at - 1, at}
        starts = [True if at == 0 else False if whole or at in joined else None for at in range(len(wording))]
        return Doc(self._model.vocab, words=texts, spaces=spaces, sent_starts=starts)  # type: ignore[arg-type]

    def _with_english_orders(self, tagged: list[list[Word]]) -> list[list[Word]]:
        passages = [list(sentences_of(words)) for words in tagged]
        suspects = [
            (sentence, *found)
            for sentences in passages
            for sentence in sentences
            if (found := imperatives.english_wording(sentence, self._verbs))
        ]
        texts = [[(word.form, word.space_after) for word in sentence] for sentence, _, _ in suspects]
        wordings = [wording for _, _, wording in suspects]
        for (sentence, at, _), again in zip(suspects, self._analyse(texts, wordings, [True] * len(texts)), strict=True):
            if again[at].upos == "VERB":
                again[-1].space_after = sentence[-1].space_after
                sentence[:] = again
        return [[word for sentence in sentences for word in sentence] for sentences in passages]


def _is_before(wording: Wording, at: int) -> bool:
    """Whether the word before this one was added or moved there."""
    previous, place = wording[at - 1][1], wording[at][1]
    return previous is None or (place is not None and place != previous + 1) or (at > 1 and wording[at - 2][1] is None)
