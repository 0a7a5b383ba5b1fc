"""The embedded SWI-Prolog as a guest in its process."""

import os
import subprocess
import sys

_SCRIPT = """
import os
from asares.prolog import engine

before = dict(os.environ)
assert engine.ask("sumlist([1,2],3),write(autoloaded)") == "autoloaded"
assert dict(os.environ) == before
"""


def test_starting_leaves_the_environment_as_it_was(tmp_path):
    environment = os.environ | {"SWI_HOME_DIR": str(tmp_path), "LC_ALL": "C"}
    subprocess.run([sys.executable, "-c", _SCRIPT], env=environment, check=True)
