import pytest

from asares.prolog.installation import _private_prefix, find_swipl

needs_swipl_from_path = pytest.mark.skipif(_private_prefix().exists(), reason="this environment has its own SWI-Prolog")


def line(result, name):
    return next(line for line in result.stdout.splitlines() if name in line)


def test_a_sound_installation_passes_and_names_what_is_optional(asares, tmp_path):
    result = asares("doctor", env={"ASARES_CACHE": str(tmp_path)})
    assert result.returncode == 0 and str(find_swipl().executable) in line(result, "SWI-Prolog")
    assert line(result, "French lexicon").startswith("optional")
    assert line(result, "French lexicon").endswith("asares data get wolf")


def test_prolog_starts_despite_a_stale_home_and_accents_in_an_ascii_locale(asares, tmp_path):
    folder = tmp_path / "l'été à deux"
    folder.mkdir()
    result = asares("doctor", cwd=folder, env={"LC_ALL": "C", "SWI_HOME_DIR": str(tmp_path)})
    assert line(result, "SWI-Prolog").startswith("ok")


@needs_swipl_from_path
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not installed"),
        ("exit 1", "is broken"),
        ("""echo 'PLBASE="/";\nPLVERSION="80402";\nPLLIBSWIPL="/bin/sh";'""", "needs 9 or later"),
    ],
    ids=["absent", "broken", "old"],
)
def test_an_unusable_prolog_fails_with_the_install_command(asares, tmp_path, script, cause):
    if script:
        (tmp_path / "swipl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "swipl").chmod(0o755)
    result = asares("doctor", env={"PATH": str(tmp_path)})
    assert result.returncode == 1 and cause in line(result, "MISSING")
    assert line(result, "MISSING").endswith("Run: conda install -c conda-forge swi-prolog")


def test_a_cache_that_cannot_be_written_fails(asares, tmp_path):
    (tmp_path / "file").touch()
    result = asares("doctor", env={"ASARES_CACHE": str(tmp_path / "file" / "cache")})
    assert result.returncode == 1 and "export ASARES_CACHE" in line(result, "MISSING")
