"""Manuals give orders, and taggers trained on news take a verb with no subject for a noun.

Changing the tag afterwards would leave the parse wrong. So the model is shown the sentence in a form that it knows,
"Please drill a hole" or "vous les égouttez", and the added words are then taken out again.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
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
_ENDINGS = [("erez", "er"), ("irez", "ir"), ("ez", "er"), ("issez", "ir"), ("ez", "re"), ("ez", "ir"), ("iez", "er")]
_ENDINGS += [("e", "er"), ("es", "er"), ("ent", "er")]
_NOT_VERBS = {"assez", "chez", "nez", "rez"}
_CLAUSE_OPENERS = {".", "!", "?", ";", ":", ",", "(", "et", "puis", "ou"}


@dataclass(frozen=True)
class Verbs:
    """The verbs that the model's own lemmatiser knows."""

    infinitives: frozenset[str]
    only_verbs: frozenset[str]  # those that are no noun or adjective as well
    irregular: dict[str, list[str]]

    @classmethod
    def of(cls, model: "Language") -> "Verbs":
        lookups = getattr(dict(model.pipeline).get("lemmatizer"), "lookups", None)
        if lookups is None:
            return cls(frozenset(), frozenset(), {})
        index, exceptions = (lookups.get_table(name, {}) for name in ("lemma_index", "lemma_exc"))
        irregular = exceptions.get("verb", {})
        verbs = frozenset(index.get("verb", ())).union(*irregular.values())
        return cls(verbs, verbs.difference(index.get("noun", ()), index.get("adj", ())), irregular)

    def french_infinitive(self, form: str) -> str | None:
        form = form.lower()
        if known := _IRREGULAR.get(form) or next(iter(self.irregular.get(form, ())), None):
            return known
        guesses = [form.removesuffix(old) + new for old, new in _ENDINGS if form.endswith(old)]
        return next((guess for guess in guesses if guess in self.infinitives), None)

    def french_order(self, form: str) -> str | None:
        """The infinitive of a second person plural. Trades coin verbs freely, so a word in -ez need not be known."""
        if form.lower() in _NOT_VERBS or not (form.lower().endswith("ez") or form.lower() in _IRREGULAR):
            return None
        plain = form.islower() and form.isalpha() and len(form) > 4  # a capital may mark a name: Suez
        coined = (form[:-2] if form.endswith(("erez", "irez")) else form[:-1] + "r") if plain else None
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
        elif word.upos == "VERB" and word.lemma.lower() == word.form.lower() and word.lemma not in verbs.infinitives:
            word.lemma = verbs.french_infinitive(word.form) or word.lemma


def english_wording(sentence: Sequence[Word], verbs: Verbs) -> tuple[int, Wording] | None:
    """If the opening word may be an order but was not tagged as a verb: its position, and a wording to try."""
    openers = (at for at, word in enumerate(sentence) if word.form[:1].isalpha() and word.upos != "ADV")
    at = next(openers, len(sentence))
    if at + 2 >= len(sentence):
        return None
    word, following = sentence[at : at + 2]
    if word.upos not in ("NOUN", "PROPN", "ADJ") or not word.space_after or not verbs.is_english(word.form):
        return None
    has_object = following.xpos in ("DT", "PRP$") or following.form in ("it", "them")
    if following.form.istitle() or following.lemma == "of":  # a heading, or a noun
        return None
    if has_object or (word.form.lower() in verbs.only_verbs and following.upos not in ("AUX", "PUNCT")):
        prompt = ["You", "must"]  # leaves the model no choice
    elif _lacks_verb(sentence[at + 1 :]) and (following.form.islower() or following.upos == "NUM"):
        prompt = ["Please"]  # only a hint
    else:
        return None
    wording: Wording = [(each.form, place) for place, each in enumerate(sentence)]
    prompt[0] = prompt[0] if word.form[0].isupper() else prompt[0].lower()
    wording[at : at + 1] = [*((text, None) for text in prompt), (word.form.lower(), at)]
    return at, wording


def _lacks_verb(rest: Sequence[Word]) -> bool:
    """Whether the words end like a sentence, yet have no verb that the word before could be the subject of."""
    main_clause = takewhile(lambda word: word.upos != "SCONJ" and not word.xpos.startswith("W"), rest)
    return rest[-1].form in ".!" and not any("VerbForm=Fin" in word.feats for word in main_clause)
