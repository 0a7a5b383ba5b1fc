"""Finding the lexicon of a language: the files that the user names, and what is installed."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from asares.errors import AsaresError, InputError, SetupError
from asares.lexicon.lexicon import Lexicon
from asares.lexicon.multilingual import Translation, is_multilingual_table, table_language
from asares.lexicon.user_classes import read_user_classes
from asares.lexicon.wordnet import WordNet
from asares.resources import cache

SYSTEM_FOLDERS = (Path("/usr/share/wordnet"), Path("/usr/local/WordNet-3.0"))


def load_lexicon(language: str | None, paths: Sequence[Path] = ()) -> Lexicon | None:
    """The lexicon for a corpus in this language, or None if there is none.

    Each path is a WordNet folder, a table of the Open Multilingual Wordnet, or the user's table of classes.
    Where they include no wordnet, the installed one of the language is used.
    """
    for path in paths:
        if not path.exists():
            raise InputError(
                "there is no such lexicon. Name a WordNet folder, a .tab file or a table of classes.", path
            )
    paths = [*dict.fromkeys(path.resolve() for path in paths)]
    folder = _only("WordNet folders", [_database(path) or path for path in paths if path.is_dir()])
    table = _only("multilingual tables", [path for path in paths if path.is_file() and is_multilingual_table(path)])
    user_tables = tuple(path for path in paths if path.is_file() and path != table)

    if named := table or folder:
        spoken = table_language(table) if table else "en"
        if language not in (None, spoken):
            raise InputError(
                f"this lexicon is for the language {spoken!r}, but the corpus is in {language!r}. "
                "Name a wordnet of that language with --lexicon, or correct the language with --language.",
                named,
            )
        language = spoken
    elif language == "fr" and (wolf := cache("data", "wolf", "wn-data-fra.tab")).is_file():
        table = wolf
    if table or language == "en":
        folder = folder or installed_wordnet(*([table.parent / "wordnet"] if table else []))
    if table and not folder:
        raise SetupError(f"{table.name} needs the English WordNet as well. Run `asares data get wordnet`.")
    if not folder and not user_tables:
        return None

    wordnet = WordNet(folder) if folder else None
    translation = Translation(table, wordnet) if table and wordnet else None
    used = tuple(path for path in (folder, table, *user_tables) if path)
    return Lexicon(language, used, wordnet, translation, user_tables, read_user_classes(user_tables))


def installed_wordnet(*also: Path) -> Path | None:
    """The first WordNet among the usual places."""
    named = [Path(folder) for folder in (os.environ.get("WNSEARCHDIR"), os.environ.get("WNHOME")) if folder]
    nltk = [Path(folder) for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder]
    nltk += [Path.home() / "nltk_data", Path(sys.prefix, "nltk_data"), Path(sys.prefix, "share", "nltk_data")]
    return next(filter(None, map(_database, [cache("data", "wordnet"), *also, *named, *SYSTEM_FOLDERS, *nltk])), None)


def _database(folder: Path) -> Path | None:
    """The folder with the data files, which distributions put at different depths."""
    places = (folder, folder / "dict", folder / "wordnet", folder / "corpora" / "wordnet")
    return next((place for place in places if os.access(place / "data.noun", os.R_OK)), None)


def _only(kind: str, paths: Sequence[Path]) -> Path | None:
    if len(paths) > 1:
        raise AsaresError(f"--lexicon names two {kind}: {paths[0]} and {paths[1]}. Keep one.")
    return paths[0] if paths else None
