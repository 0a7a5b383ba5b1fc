"""Manuals give orders, and taggers trained on news take a verb with no subject for a noun.

Changing the tag afterwards would leave the parse wrong. So the model is shown the sentence in a form that it knows,
"Please drill a hole" or "vous les égouttez", and the added words are then taken out again.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from asares.corpus.tagging.words import Word

if TYPE_CHECKING:
    from spacy.language import Language

# The words to show to the model, each with its position in the text, or None if it was added.
Wording = list[tuple[str, int | None]]

_CLITICS = "le|la|les|lui|leur|en|y|vous|moi|nous"
FRENCH_CLITIC = re.compile(rf"(?i)-({_CLITICS})")
_BEFORE_VERB = re.compile(rf"(?i){_CLITICS}|ne|me|[nlm]['’]")
_IRREGULAR = {"faites": "faire", "dites": "dire", "refaites": "refaire", "défaites": "défaire"}
_NOT_VERBS = {"assez", "chez", "nez", "rez"}
_CLAUSE_OPENERS = {".", "!", "?", ";", ":", ",", "(", "et", "puis", "ou"}


@dataclass(frozen=True)
class Verbs:
    """The verbs that the model's own lemmatiser knows."""

    infinitives: frozenset[str]
    irregular: dict[str, list[str]]

    @classmethod
    def of(cls, model: "Language") -> "Verbs":
        lookups = getattr(dict(model.pipeline).get("lemmatizer"), "lookups", None)
        if lookups is None:
            return cls(frozenset(), {})
        index, exceptions = (lookups.get_table(name, {}) for name in ("lemma_index", "lemma_exc"))
        return cls(frozenset(index.get("verb", ())), exceptions.get("verb", {}))

    def french_infinitive(self, form: str) -> str | None:
        form = form.lower()
        if known := _IRREGULAR.get(form) or next(iter(self.irregular.get(form, ())), None):
            return known
        endings = [("issez", "ir"), ("ez", "er"), ("ez", "re"), ("ez", "ir"), ("e", "er"), ("es", "er"), ("ent", "er")]
        guesses = [form.removesuffix(old) + new for old, new in endings if form.endswith(old)]
        return next((guess for guess in guesses if guess in self.infinitives), None)

    def french_order(self, form: str) -> str | None:
        """The infinitive of a second person plural. Trades coin verbs freely, so a word in -ez need not be known."""
        if form.lower() in _NOT_VERBS or not (form.lower().endswith("ez") or form.lower() in _IRREGULAR):
            return None
        coined = form[:-1] + "r" if form.islower() and form.isalpha() and len(form) > 4 else None
        return self.french_infinitive(form) or coined

    def is_english(self, form: str) -> bool:
        form = form.lower()
        return form in self.infinitives or re.sub(r"^(un|re|de|dis|pre)(?=...)", "", form) in self.infinitives


def french_wording(forms: Sequence[str], verbs: Verbs) -> Wording:
    """Give each order a subject, and put its pronouns before it."""
    wording: Wording = []
    at = 0
    while at < len(forms):
        end = at + 1
        while end < len(forms) and FRENCH_CLITIC.fullmatch(forms[end]):
            end += 1
        if not _is_french_order(forms, at, verbs):
            wording.append((forms[at], at))
            at += 1
            continue
        first = len(wording)  # of the verb and the pronouns before it
        while first and _BEFORE_VERB.fullmatch(wording[first - 1][0]):
            first -= 1
        group: Wording = [*wording[first:], *((forms[each][1:], each) for each in range(at + 1, end)), (forms[at], at)]
        if group[0][0].lower() != "vous":
            subject = "Vous" if forms[at - len(wording) + first][0].isupper() else "vous"
            group = [(subject, None), *((text.lower(), place) for text, place in group)]
        wording[first:] = group
        at = end
    return wording


def _is_french_order(forms: Sequence[str], at: int, verbs: Verbs) -> bool:
    if forms[at].lower() in _IRREGULAR and at and forms[at - 1] not in _CLAUSE_OPENERS:
        return False  # a participle: "des sauces bien faites"
    return verbs.french_order(forms[at]) is not None


def mend_french(words: Sequence[Word], verbs: Verbs) -> None:
    """Settle what the spelling alone decides: verbs in -ez, hyphenated pronouns, and infinitives."""
    forms = [word.form for word in words]
    for at, word in enumerate(words):
        if _is_french_order(forms, at, verbs):
            word.upos = word.upos if word.upos == "AUX" else "VERB"
            word.lemma = verbs.french_order(word.form) or word.lemma
            before = at
            while before and _BEFORE_VERB.fullmatch(forms[before - 1]):
                before -= 1
            subject = "vous" in (form.lower() for form in forms[before:at])
            if not subject and not re.search("[^r]iez$|erez$|irez$", word.form):
                word.feats = "Mood=Imp|Number=Plur|Person=2|Tense=Pres|VerbForm=Fin"
            elif "VerbForm=Fin" not in word.feats:
                word.feats = "Mood=Ind|Number=Plur|Person=2|VerbForm=Fin"
        elif FRENCH_CLITIC.fullmatch(word.form) and word.upos != "PRON":
            word.upos, word.lemma, word.feats = "PRON", word.form[1:].lower().replace("les", "le"), ""
        elif word.upos == "VERB" and word.lemma.lower() not in verbs.infinitives:
            word.lemma = verbs.french_infinitive(word.form) or word.lemma


def english_suspect(sentence: Sequence[Word], verbs: Verbs) -> int | None:
    """The position of an opening word that was not tagged as a verb, though it may well be an order."""
    openers = (at for at, word in enumerate(sentence) if word.form[:1].isalpha() and word.upos != "ADV")
    at = next(openers, len(sentence))
    if at + 2 >= len(sentence):
        return None
    word, following = sentence[at : at + 2]
    if word.upos not in ("NOUN", "PROPN", "ADJ") or not word.space_after or not verbs.is_english(word.form):
        return None
    if following.xpos in ("DT", "PRP$") or following.form in ("it", "them"):
        return at if following.form.islower() else None
    # Otherwise it must read as a sentence and not a heading, yet have no verb that the word could be the subject of.
    rest = sentence[at + 1 :]
    if following.lemma == "of" or rest[-1].form not in ".!" or not any(each.xpos in ("DT", "PRP$") for each in rest):
        return None
    for each in rest:
        if each.upos == "SCONJ" or each.xpos.startswith("W"):
            break
        if "VerbForm=Fin" in each.feats:
            return None
    return at if following.form.islower() or following.upos == "NUM" else None


def english_wording(sentence: Sequence[Word], at: int) -> Wording:
    wording: Wording = [(word.form, place) for place, word in enumerate(sentence)]
    wording[at : at + 1] = [
        ("Please" if sentence[at].form[0].isupper() else "please", None),
        (sentence[at].form.lower(), at),
    ]
    return wording
