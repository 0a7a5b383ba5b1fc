"""The embedded SWI-Prolog. This is the only module that imports pyswip.

One thread owns the engine. That puts queries in a row, whichever threads ask them, and leaves the main thread
free to notice Ctrl-C.
"""

import atexit
import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any

from asares.errors import AsaresError
from asares.prolog.installation import find_swipl, swipl_environment
from asares.prolog.terms import quote
from asares.resources import bundled

_MAIN_PROLOG_THREAD = 1
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="prolog")


class PrologError(AsaresError):
    """A goal threw an exception."""


def start() -> None:
    """Refuse now if SWI-Prolog is missing. Otherwise let it start while the caller does other work."""
    find_swipl()
    _thread.submit(_prolog)


def ask(goal: str) -> str:
    """Run a goal that has no variables, and return what it prints."""
    answer = _thread.submit(_answer, goal)
    try:
        # An endless wait would sleep through Ctrl-C, since polars has the system restart it.
        while not wait([answer], timeout=0.1).done:
            pass
        return answer.result()
    except KeyboardInterrupt:
        if not answer.cancel() and answer.running():
            _library().PL_thread_raise(_MAIN_PROLOG_THREAD, int(signal.SIGVTALRM))
        raise


def use_module(name: str) -> str:
    """The goal that loads a module of prolog/."""
    return f"use_module({quote(str(bundled('prolog', f'{name}.pl')))})"


def _answer(goal: str) -> str:
    [solution] = _prolog().query(f"answer(({goal}), Status, Text)", maxresult=1)
    text: str = solution["Text"].decode()
    if solution["Status"] == "error":
        raise PrologError(text)
    return text


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(find_swipl().library), mode=ctypes.RTLD_GLOBAL)


@cache
def _arguments() -> ctypes.Array[ctypes.c_char_p]:
    """Prolog keeps pointers to these for good."""
    words = ["swipl", "-q", "--no-signals", "--no-tty", "-f", "none", "--no-packs", f"--home={find_swipl().home}"]
    return (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words))


@cache
def _prolog() -> Any:
    installation = find_swipl()
    places = {"LIBSWIPL_PATH": str(installation.library), "SWI_HOME_DIR": str(installation.home)}
    plain_exit = sys.exit
    with _environment(swipl_environment() | places):
        # Starting it before pyswip does keeps out the user's init.pl and packs.
        _library().PL_initialise(len(_arguments()) - 1, _arguments())
        import pyswip
    sys.exit = plain_exit
    atexit.unregister(pyswip.core.cleanupProlog)
    list(pyswip.Prolog.query(use_module("bridge")))
    return pyswip.Prolog


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """Only for a while: a child process may use another SWI-Prolog, which our home would break."""
    before = {name: os.environ.get(name) for name, value in variables.items() if os.environ.get(name) != value}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
