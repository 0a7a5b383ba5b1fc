"""Write results so that no fault, not even ``kill -9``, leaves one half written or costs the user a file.

A folder is updated in place, since it may be someone's working directory. To change many files at once, each
name first becomes a link through ``current``, which leads to the old files. One rename turns ``current`` to
the new ones, and then the files take the place of their links. The next run finishes what a killed one left.
"""

import fcntl
import hashlib
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from asares.errors import AsaresError, InputError
from asares.progress import log

MANIFEST = ".asares-files.json"
MANIFEST_FORMAT = 1
_WORK = ".asares-work"


def check_format(kind: str, found: object, supported: int, path: str | PathLike[str]) -> None:
    """Refuse a stored ``kind`` of thing ("run", "index"...) unless its version is from 1 to ``supported``."""
    if not (str(found).isdecimal() and int(str(found)) >= 1):
        raise InputError(f"this {kind} has no valid format version (found {found!r}). Create it again.", path)
    if int(str(found)) > supported:
        raise InputError(
            f"this {kind} has format version {found}, and this asares reads up to version {supported}. "
            "Upgrade to a newer asares.",
            path,
        )


@contextmanager
def replacing_file(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path with the same file name. It replaces ``path`` if the block ends without an error."""
    path = Path(path)
    if path.is_dir():
        raise AsaresError(f"cannot write {path}: it is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():  # a pipe or a device has no content to protect
        yield path
        return
    target = path.resolve()
    with _explaining_failure(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=".asares-", dir=target.parent)
    with scratch as folder:
        temporary = Path(folder, path.name)
        yield temporary
        with _explaining_failure(path):
            _flush(temporary)
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)


def save_text(text: str, path: str | PathLike[str]) -> None:
    with replacing_file(path) as temporary:
        temporary.write_text(text, encoding="utf-8")


@contextmanager
def replacing_folder(path: str | PathLike[str]) -> Iterator[Path]:
    """Yield an empty folder. Its files replace the earlier result in ``path`` if the block ends without an error.

    Other files stay. One that is in the way, or that the user edited, is kept as ``NAME.kept-1.EXT``.
    A second run into the same folder waits for the first.
    """
    folder = Path(path).absolute()
    staging = folder / _WORK / "new"
    with _locked(folder):
        with _explaining_failure(path):
            _settle(folder)
            written = _read_manifest(folder)
            staging.mkdir(parents=True)
        try:
            yield staging
            with _explaining_failure(path):
                _switch(folder, _prepare(folder, staging, written))
        finally:
            _settle(folder)


def is_whole(folder: Path) -> bool:
    """Whether ``replacing_folder`` wrote a result here and each of its files is still as written."""
    written = _read_manifest(folder)
    return bool(written) and is_unedited(folder, written)


def is_unedited(folder: Path, names: Iterable[str]) -> bool:
    """Whether each of these files is as ``replacing_folder`` left it."""
    written = _read_manifest(folder)
    return all(_digest(folder / name) == written.get(name) for name in names)


def adopt(folder: Path, name: str) -> None:
    """Record a file as part of the folder's result, so that a rerun may replace it."""
    with _locked(folder), replacing_file(folder / MANIFEST) as temporary:
        _write_manifest(temporary, _read_manifest(folder) | {name: _digest(folder / name)})


@contextmanager
def _explaining_failure(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
        raise AsaresError(f"cannot write {path}: {cause}. Put that right, or choose another place.") from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Create and lock the folder. A failed run leaves no empty folder behind."""
    while True:
        with _explaining_failure(folder):
            created = not folder.exists()
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                log.info("Waiting for another run that is writing to %s", folder)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            if not (folder.exists() and os.path.samestat(folder.stat(), os.fstat(descriptor))):
                continue  # the run we waited for failed and took the folder away
            try:
                yield
            except BaseException:
                if created:
                    with suppress(OSError):
                        folder.rmdir()
                raise
            return
        finally:
            os.close(descriptor)


def _read_manifest(folder: Path) -> dict[str, str]:
    """The checksum of each file of the earlier result. Without a record, every file counts as the user's."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version, files = manifest["format"], dict(manifest.get("files", {}))
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return {}
    check_format("result folder", version, MANIFEST_FORMAT, folder / MANIFEST)
    return {name: digest for name, digest in files.items() if {"", ".."}.isdisjoint(name.split("/"))}


def _write_manifest(path: Path, files: Mapping[str, str | None]) -> None:
    path.write_text(json.dumps({"format": MANIFEST_FORMAT, "files": files}, indent=1) + "\n")


def _prepare(folder: Path, staging: Path, written: dict[str, str]) -> list[str]:
    """Record the staged files, save what is in their way, and list the names that will change."""
    staged = {name: _digest(staging / name) for name in _files(staging)}
    _write_manifest(staging / MANIFEST, staged)
    for name in _files(staging):
        _flush(staging / name)
    for name, digest in staged.items():
        for parent in reversed(Path(name).parents[:-1]):
            if (folder / parent).is_symlink() or (folder / parent).is_file():
                _keep(folder / parent, move=True)
        target = folder / name
        if os.path.lexists(target) and _digest(target) not in (digest, written.get(name, digest)):
            _keep(target, move=target.is_symlink() or not target.is_file())
    stale = [name for name, digest in written.items() if name not in staged and _digest(folder / name) == digest]
    return [*staged, *stale, MANIFEST]


def _keep(path: Path, move: bool) -> None:
    names = (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    if move:
        path.rename(kept)
    else:  # the earlier result stays whole until the switch
        with replacing_file(kept) as temporary:
            shutil.copy2(path, temporary)
    log.warning("%s was edited, or not written by asares: it is kept as %s", path, kept.name)


def _switch(folder: Path, names: list[str]) -> None:
    work = folder / _WORK
    try:
        _link(work, work / "current", work / "old")
    except PermissionError:  # FAT and some network shares have no links: the files move one by one
        for name in names:
            _move_or_remove(work / "new" / name, folder, name)
        return
    for name in names:
        target, old = folder / name, work / "old" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            old.parent.mkdir(parents=True, exist_ok=True)
            old.hardlink_to(target)
        _link(work, target, work / "current" / name)
    _link(work, work / "current", work / "new")


def _settle(folder: Path) -> None:
    """Put real files in place of the links, on whichever side of the switch they stand."""
    work = folder / _WORK
    for name in {*_files(work / "old"), *_files(work / "new")}:
        link, source = folder / name, work / "current" / name
        if link.is_symlink() and str(link.readlink()) == os.path.relpath(source, link.parent):
            _move_or_remove(source, folder, name)
    if work.exists():
        shutil.rmtree(work)


def _move_or_remove(source: Path, folder: Path, name: str) -> None:
    target = folder / name
    if source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
        return
    target.unlink()
    with suppress(OSError):  # stops at the first folder that holds something else
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _link(work: Path, link: Path, target: Path) -> None:
    pending = work / "link"
    pending.symlink_to(os.path.relpath(target, link.parent))
    pending.replace(link)


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _flush(path: Path) -> None:
    with path.open("rb") as file:
        os.fsync(file.fileno())
