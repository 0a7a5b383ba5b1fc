"""A run may come from someone else, and its background file is a program. Only the user can vouch for that."""

import hashlib
import shlex
from pathlib import Path

from asares.errors import InputError
from asares.language.relation import Relation
from asares.language.relation_file import BACKGROUND_FILE
from asares.resources import cache


def trust(relation: Relation) -> None:
    if relation.background:
        _mark(relation).parent.mkdir(parents=True, exist_ok=True)
        _mark(relation).touch()


def require_trust(relation: Relation, folder: Path) -> None:
    if relation.background and not _mark(relation).exists():
        remedy = f"Read it and, to let it run, give: asares trust {shlex.quote(str(folder))}"
        raise InputError(f"this Prolog code is new here, or has changed. {remedy}", folder / BACKGROUND_FILE)


def _mark(relation: Relation) -> Path:
    """Kept outside the run, where its sender cannot put one."""
    return cache() / "trusted" / hashlib.sha256(relation.background.encode()).hexdigest()
