"""Start SWI-Prolog's toplevel, and answer its requests until it ends.

A request is a line of JSON: a name and arguments, each a number or the character codes of a text. A reply is
Prolog terms, closed by ``end_of_file``.
"""

import json
import os
import signal
import subprocess
from contextlib import suppress
from typing import Any

from asares.errors import AsaresError
from asares.learning.run import Run
from asares.prolog.installation import find_swipl, swipl_environment
from asares.prolog.terms import quote
from asares.repl.facts import Facts
from asares.repl.helpers import Helpers
from asares.resources import bundled


def open_repl(run: Run) -> int:
    """Run the toplevel on this process's standard streams, and return its exit status."""
    program = [str(find_swipl().executable), "-f", "none", "--no-packs", "--quiet"]
    load = f"use_module({quote(str(bundled('prolog', 'repl.pl')))}, [])"
    (requests, their_requests), (their_replies, replies) = os.pipe(), os.pipe()
    theirs = [their_requests, their_replies]
    command = [*program, "-g", load, "-g", "repl:main", "--", *(f"/dev/fd/{each}" for each in theirs)]
    before = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the toplevel
    try:
        with subprocess.Popen(command, pass_fds=theirs, env=swipl_environment()) as prolog:
            for descriptor in theirs:
                os.close(descriptor)
            with suppress(BrokenPipeError):
                _serve(run, requests, replies)
    finally:
        signal.signal(signal.SIGINT, before)
    return prolog.returncode if prolog.returncode >= 0 else 128 - prolog.returncode


def _serve(run: Run, requests: int, replies: int) -> None:
    facts = Facts(run)
    helpers = Helpers(facts.run)
    with os.fdopen(requests, "rb") as lines, os.fdopen(replies, "wb") as answers:
        for line in lines:
            name, *arguments = (_decoded(part) for part in json.loads(line))
            try:
                if hasattr(helpers, name):
                    reply = f"text({quote(getattr(helpers, name)(*arguments))}).\n"
                else:
                    reply = getattr(facts, name)(*arguments)
            except AsaresError as error:
                reply = f"fault({quote(str(error))}).\n"
            answers.write(f"{reply}end_of_file.\n".encode())
            answers.flush()


def _decoded(part: int | list[int]) -> Any:
    return part if isinstance(part, int) else "".join(map(chr, part)).encode(errors="replace").decode()
