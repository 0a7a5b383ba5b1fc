"""Public corpora and lexicons by name: ``corpora/catalogue.toml``, and fetching what it lists into the cache."""

import hashlib
import tarfile
import tempfile
import tomllib
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from asares.errors import AsaresError
from asares.progress import log
from asares.resources import bundled, cache
from asares.storage import check_format, is_whole, replacing_folder

CATALOGUE_FORMAT = 1


@dataclass(frozen=True)
class Download:
    """One published file. The head of the catalogue explains the fields."""

    url: str
    checksum: str | None = None
    contents: str | None = None
    member: str | None = None
    mirror: str | None = None
    encoding: str = "utf-8"

    @property
    def name(self) -> str:
        return PurePosixPath(self.url).name


@dataclass(frozen=True)
class DataSet:
    name: str
    description: str
    licence: str
    credit: str
    downloads: Sequence[Download]
    needs: Sequence[str] = ()

    @property
    def folder(self) -> Path:
        return cache("data", self.name)

    @property
    def fetched(self) -> bool:
        return is_whole(self.folder)


def read_catalogue(path: Path | None = None) -> dict[str, DataSet]:
    path = path or bundled("corpora", "catalogue.toml")
    entries = tomllib.loads(path.read_text(encoding="utf-8"))
    check_format("catalogue", entries.pop("format", None), CATALOGUE_FORMAT, path)
    return {
        name: DataSet(name, **entry | {"downloads": [Download(**download) for download in entry["downloads"]]})
        for name, entry in entries.items()
    }


def fetch(name: str, mirror: Path | None = None, catalogue: Mapping[str, DataSet] | None = None) -> Path:
    """Put a data set and those it needs in the cache, unless they are there, and return its folder.

    With ``mirror``, the files come from that folder and the network is never used.
    """
    catalogue = catalogue or read_catalogue()
    if name.lower() not in catalogue:
        raise AsaresError(f"no data set is named {name!r}. Choose from: {', '.join(catalogue)}.")
    data = catalogue[name.lower()]
    for needed in data.needs:
        fetch(needed, mirror, catalogue)
    if not data.fetched:
        with replacing_folder(data.folder) as staging, tempfile.TemporaryDirectory() as scratch:
            for download in data.downloads:
                source = _mirrored(download, mirror) if mirror else _downloaded(download, Path(scratch))
                for relative, content in _verified_files(source, download).items():
                    (staging / relative).parent.mkdir(parents=True, exist_ok=True)
                    (staging / relative).write_bytes(content)
        log.info("%s: %s. Licence: %s.", data.name, data.credit, data.licence)
    return data.folder


def contents_digest(files: Mapping[str, bytes]) -> str:
    """The SHA-256 of what ``sha256sum`` prints for these files in name order. Repacking does not change it."""
    listing = "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return hashlib.sha256(listing.encode(errors="replace")).hexdigest()


def _mirrored(download: Download, mirror: Path) -> Path:
    names = [name for name in (download.name, download.mirror) if name]
    for name in names:
        if (mirror / name).is_file():
            return mirror / name
    raise AsaresError(f"the mirror {mirror} has no {' or '.join(names)}. Save {download.url} there.")


def _downloaded(download: Download, folder: Path) -> Path:
    import pooch

    log.info("Downloading %s", download.url)
    try:
        pooch.HTTPDownloader(timeout=60)(download.url, folder / download.name, None)
    except OSError as error:
        response = getattr(error, "response", None)
        cause = type(error).__name__ if response is None else f"status {response.status_code}"
        raise AsaresError(
            f"cannot download {download.url} ({cause}). Try again, or save it in a folder and give that as --mirror."
        ) from error
    return folder / download.name


def _verified_files(source: Path, download: Download) -> dict[str, bytes]:
    """The files to store, by relative name. Nothing reaches the disk before it has passed its checksum."""
    mismatch = AsaresError(
        f"{source.name} does not match the catalogue's checksum: it is damaged, or another version. "
        f"Get it again from {download.url}"
    )
    if download.checksum:
        algorithm, expected = download.checksum.split(":")
        if hashlib.new(algorithm, source.read_bytes()).hexdigest() != expected:
            raise mismatch
    try:
        files = _unpacked(source, download.member)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise mismatch from error
    if not download.checksum and contents_digest(files) != download.contents:
        raise mismatch
    return files


def _unpacked(source: Path, member: str | None) -> dict[str, bytes]:
    """A plain file, an archive's one ``member``, or all its files without their top folder."""

    def wanted(name: str) -> str | None:
        inner = name.partition("/")[2]
        return inner if member is None else PurePosixPath(inner).name if inner == member else None

    if source.suffix == ".zip":
        with zipfile.ZipFile(source) as archive:
            entries = (entry for entry in archive.infolist() if not entry.is_dir())
            return {name: archive.read(entry) for entry in entries if (name := wanted(entry.filename))}
    if source.suffix == ".gz":
        with tarfile.open(source) as tar:
            streams = ((wanted(entry.name), tar.extractfile(entry)) for entry in tar if entry.isfile())
            return {name: stream.read() for name, stream in streams if name and stream}
    return {source.name: source.read_bytes()}
