"""SWI-Prolog's toplevel, with clauses over forms loaded."""

import signal
import subprocess
import tempfile
from pathlib import Path

from asares.forms.learners.horn import HornClauses
from asares.prolog.engine import use_module
from asares.prolog.installation import find_swipl, swipl_environment


def open_forms_repl(clauses: HornClauses) -> int:
    """Run it on this process's standard streams, and return its exit status."""
    swipl = [str(find_swipl().executable), "-f", "none", "--no-packs", "--quiet"]
    before = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the toplevel
    try:
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "concepts.pl")
            program.write_text(clauses.program(), encoding="utf-8")
            command = [*swipl, "-g", use_module("forms_repl"), "-g", "forms_repl:main", "--", str(program)]
            return subprocess.run(command, env=swipl_environment(), check=False).returncode
    finally:
        signal.signal(signal.SIGINT, before)
