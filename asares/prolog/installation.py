"""Find SWI-Prolog. Its home and library come from the program itself, never from the environment."""

import codecs
import functools
import locale
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from asares.errors import SetupError

OLDEST_VERSION = (9, 0)


@dataclass(frozen=True)
class Installation:
    executable: Path
    home: Path
    library: Path
    version: tuple[int, ...] = ()


@functools.cache
def find_swipl() -> Installation:
    """The SWI-Prolog that ``make setup`` put in this environment, or else the one on ``PATH``."""
    executable = shutil.which("swipl", path=_private_prefix() / "bin") or shutil.which("swipl")
    if executable is None:
        raise SetupError(f"SWI-Prolog is not installed. Run: {install_command()}")
    variables = _runtime_variables(executable)
    home, library = Path(variables.get("PLBASE", "")), Path(variables.get("PLLIBSWIPL", ""))
    if not (home.is_absolute() and library.is_file()):
        raise SetupError(f"{executable} is broken, or was built without its shared library. Run: {install_command()}")
    number = int(variables["PLVERSION"])
    version = (number // 10000, number // 100 % 100, number % 100)
    if version < OLDEST_VERSION:
        raise SetupError(f"{executable} is version {version[0]}, and asares needs 9 or later. Run: {_conda_command()}")
    return Installation(Path(executable), home, library, version)


def swipl_environment() -> dict[str, str]:
    """The environment to start SWI-Prolog in, as a program or as a library.

    It aborts on a stale home, and in an ASCII locale on any accent in its own path or the working directory.
    """
    environment = {name: value for name, value in os.environ.items() if name not in ("SWI_HOME_DIR", "SWIPL")}
    if codecs.lookup(locale.getencoding()).name == "ascii":
        environment["LC_ALL"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return environment


def install_command() -> str:
    """The command that installs SWI-Prolog on this machine."""
    if shutil.which("apt-get"):
        return "sudo apt-get install swi-prolog-nox"
    return "brew install swi-prolog" if shutil.which("brew") else _conda_command()


def _conda_command() -> str:
    return "conda install -c conda-forge swi-prolog"


def _private_prefix() -> Path:
    return Path(sys.prefix, "swi-prolog")


def _runtime_variables(executable: str) -> dict[str, str]:
    environment = swipl_environment()
    try:
        dump = subprocess.run([executable, "--dump-runtime-variables"], capture_output=True, env=environment).stdout
    except OSError:
        return {}
    return dict(re.findall(r'^(\w+)="(.*)";$', os.fsdecode(dump), re.MULTILINE))
