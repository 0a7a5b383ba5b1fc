"""Downloads go to a server on loopback; the real addresses are never contacted."""

import functools
import hashlib
import http.server
import re
import shutil
import threading

import pytest

from asares.catalogue import DataSet, Download, contents_digest, fetch, read_catalogue
from asares.errors import AsaresError

TREE = {"data.noun": b"nouns", "fra/words.tab": b"mots"}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASARES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    (folder / "top" / "fra").mkdir(parents=True)
    for name, content in TREE.items():
        (folder / "top" / name).write_bytes(content)
    shutil.make_archive(folder / "tree", "zip", folder, "top")
    shutil.make_archive(folder / "repacked", "gztar", folder, "top")
    (folder / "book.txt").write_bytes(b"a book")
    return folder


@pytest.fixture
def catalogue(site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        base = f"http://127.0.0.1:{server.server_port}"
        words = contents_digest({"words.tab": b"mots"})
        entries = [
            ("book", Download(f"{base}/book.txt", f"sha256:{hashlib.sha256(b'a book').hexdigest()}"), []),
            ("tree", Download(f"{base}/tree.zip", contents=contents_digest(TREE), mirror="repacked.tar.gz"), []),
            ("words", Download(f"{base}/tree.zip", contents=words, member="fra/words.tab"), ["book"]),
        ]
        yield {name: DataSet(name, "", "", "", [download], needs) for name, download, needs in entries}
        server.shutdown()


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*.*")}


def test_an_archive_is_downloaded_and_unpacked(catalogue, cache):
    assert fetch("tree", catalogue=catalogue) == cache / "data" / "tree"
    assert files(cache / "data" / "tree") == TREE


def test_one_member_comes_with_the_data_it_needs(catalogue, cache):
    fetch("words", catalogue=catalogue)
    assert files(cache / "data") == {"words/words.tab": b"mots", "book/book.txt": b"a book"}


def test_a_repacked_archive_in_a_mirror_passes_the_same_check(catalogue, site):
    (site / "tree.zip").unlink()
    assert files(fetch("tree", site, catalogue)) == TREE


def test_data_is_fetched_again_only_when_damaged(catalogue, site):
    folder = fetch("tree", catalogue=catalogue)
    (folder / "data.noun").unlink()
    assert files(fetch("tree", catalogue=catalogue)) == TREE
    (site / "tree.zip").unlink()
    assert fetch("tree", catalogue=catalogue) == folder


@pytest.mark.parametrize(("name", "file"), [("book", "book.txt"), ("tree", "tree.zip")])
def test_a_cut_download_is_refused_and_leaves_nothing(catalogue, site, name, file):
    (site / file).write_bytes((site / file).read_bytes()[:4])
    with pytest.raises(AsaresError, match="does not match the catalogue's checksum"):
        fetch(name, catalogue=catalogue)
    assert not catalogue[name].folder.exists()


def test_an_archive_with_other_contents_is_refused(catalogue, site):
    (site / "top" / "data.noun").write_bytes(b"other nouns")
    shutil.make_archive(site / "tree", "zip", site, "top")
    with pytest.raises(AsaresError, match="does not match"):
        fetch("tree", catalogue=catalogue)


def test_a_failed_download_names_the_address_and_the_remedy(catalogue, site):
    (site / "book.txt").unlink()
    with pytest.raises(AsaresError, match=r"book.txt \(status 404\).*--mirror"):
        fetch("book", catalogue=catalogue)


def test_a_mirror_never_falls_back_on_the_network(catalogue, tmp_path):
    with pytest.raises(AsaresError, match=r"has no book\.txt"):
        fetch("book", tmp_path, catalogue)


def test_each_bundled_download_is_pinned_and_checked():
    for data in read_catalogue().values():
        for download in data.downloads:
            assert re.match(r"https://.*/[0-9a-f]{40}[/.]", download.url)
            assert download.checksum or download.contents


def test_an_unknown_name_lists_the_known_ones(asares, tmp_path):
    result = asares("data", "get", "wordnut", "--mirror", tmp_path)
    assert result.returncode == 1 and "wordnet, wolf" in result.stderr


def test_the_published_files_pass_their_checksums(asares, shared_data, cache):
    for name in ("wolf", "wlp", "semeval", "en-woodworking", "en-aviation", "fr-cuisine"):
        result = asares("data", "get", name, "--mirror", shared_data / "upstream")
        assert result.stdout == f"{cache / 'data' / name}\n", result.stderr
    assert (cache / "data/wolf/wn-data-fra.tab").is_file() and (cache / "data/wordnet/data.noun").is_file()
    assert asares("data", "list").stdout.count("Fetched:") == 7
