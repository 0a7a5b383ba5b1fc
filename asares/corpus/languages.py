"""The language of a text, from its function words."""

import re
from collections import Counter
from itertools import pairwise

import polars as pl

from asares.corpus.columns import Corpus
from asares.errors import AsaresError

_FUNCTION_WORDS = {
    "en": "the of and to with that it this from by which be are you your into",
    "fr": "le les des et du une dans est pour qui sur au avec vous pas l' d' l’ d’",
    "de": "der die und den von zu das mit sich ist nicht ein eine auf dem",
    "es": "el los las y del por una con para es su al como más",
    "it": "il di che e della per con non una sono gli nel alla è",
    "pt": "o os e do da em não uma com para dos ao das é",
    "nl": "het een van en dat op te zijn voor met niet aan ook",
    "ro": "și şi în cu pe din care este la pentru sau mai",
    "sl": "je in se na da za so pa ki ne tudi bi",
}
_NAMES = {"english": "en", "eng": "en", "french": "fr", "fra": "fr", "fre": "fr", "german": "de", "deu": "de"}
_SAMPLE = 5_000  # words
_ENOUGH = 200


def language_code(text: str) -> str:
    """``en`` for en, EN, en-GB or English."""
    code = re.split("[-_]", text.strip().lower())[0]
    code = _NAMES.get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise AsaresError(f"{text!r} is not a language code. Use one such as --language en or --language fr.")
    return code


def languages_of_files(corpus: Corpus) -> Counter[str]:
    """The number of words in each language, over the files that are long enough to tell."""
    ends = corpus.starts[[0, *corpus.sentences["file"].rle().struct.field("len").cum_sum()]].tolist()
    languages = Counter[str]()
    for start, end in pairwise(ends):
        if end - start >= _ENOUGH and (language := guess_language(corpus.words["form"][start:end])):
            languages[language] += end - start
    return languages


def guess_language(forms: pl.Series) -> str | None:
    """None unless one language's function words are frequent, varied, and well ahead of the others'."""
    sample = forms.gather_every(len(forms) // _SAMPLE + 1).str.to_lowercase()
    counts = Counter(sample.to_list())
    found = {
        code: [counts[word] for word in words.split() if word in counts] for code, words in _FUNCTION_WORDS.items()
    }
    # The commonest word is left out: one shared word, such as "in" or "e", says little.
    scores = sorted(((sum(each) - max(each, default=0), code) for code, each in found.items()), reverse=True)
    (best, code), (second, _) = scores[:2]
    return code if best > max(0.03 * len(sample), 1.5 * second) else None
