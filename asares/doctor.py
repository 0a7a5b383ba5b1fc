"""Check what asares needs and what it can use, and name the command that supplies each missing thing."""

import importlib.metadata
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from asares.errors import AsaresError, SetupError
from asares.lexicon.loading import load_lexicon
from asares.prolog.installation import find_swipl, install_command, swipl_environment
from asares.resources import cache

_PYTHON = shlex.quote(sys.executable)


@dataclass(frozen=True)
class Finding:
    """``detail`` says what was found, or else the cause and the remedy."""

    name: str
    required: bool
    present: bool
    detail: str


def diagnose() -> list[Finding]:
    return [
        _check("SWI-Prolog", _prolog, required=True),
        _check("Cache", _cache, required=True),
        _check("English lexicon", partial(_lexicon, "en", "wordnet")),
        _check("French lexicon", partial(_lexicon, "fr", "wolf")),
        _check("spaCy", partial(_package, "spacy", "tagging raw text", "pip install spacy")),
        _check("English model", partial(_model, "en_core_web_sm")),
        _check("French model", partial(_model, "fr_core_news_md")),
        _check("Dask", partial(_package, "distributed", "running on a cluster", "pip install 'dask[distributed]'")),
    ]


def _check(name: str, probe: Callable[[], str], required: bool = False) -> Finding:
    try:
        return Finding(name, required, True, probe())
    except AsaresError as error:
        return Finding(name, required, False, str(error))


def _prolog() -> str:
    swipl = find_swipl()
    goal = "use_module(library(time)), current_prolog_flag(bounded, false)"  # time limits, and bitsets of any size
    command = [str(swipl.executable), "-f", "none", "--no-packs", "-g", goal, "-t", "halt"]
    if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=swipl_environment()).returncode:
        raise SetupError(f"{swipl.executable} lacks library(time) or unbounded integers. Run: {install_command()}")
    return f"{'.'.join(map(str, swipl.version))} at {swipl.executable}"


def _cache() -> str:
    try:
        cache().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache()).close()
    except OSError as error:
        raise SetupError(f"Cannot write {cache()}: {error.strerror}. Run: export ASARES_CACHE=FOLDER") from error
    return str(cache())


def _lexicon(language: str, data: str) -> str:
    lexicon = load_lexicon(language)
    if lexicon is None:
        raise SetupError(f"For semantic classes and a better ranking. Run: asares data get {data}")
    return ", ".join(map(str, lexicon.paths))


def _model(name: str) -> str:
    return f"{name} {_package(name, 'tagging raw text', f'spacy download {name}')}"


def _package(name: str, purpose: str, command: str) -> str:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        raise SetupError(f"For {purpose}. Run: {_PYTHON} -m {command}") from None
