"""The docs' examples run on the bundled sample, their links lead somewhere, and the reference is complete."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from asares.cli import app
from asares.resources import bundled

DOCS = Path(__file__).parent.parent / "docs"
MODEL = "en_core_web_sm"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands(group, prefix=""):
    for name, command in group.commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [(prefix + name, command)]


@pytest.fixture
def desk(tmp_path):
    shutil.copy(bundled("corpora", "sample", "handbook-en.conllu.gz"), tmp_path / "book.conllu.gz")
    return tmp_path


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(command, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()


def test_the_python_examples_run(desk):
    run([sys.executable, "-c", "\n".join(code for code in blocks("python.md", "python") if MODEL not in code)], desk)
    assert (desk / "pairs.xlsx").is_file()


@pytest.mark.skipif(not importlib.util.find_spec(MODEL), reason=f"needs spaCy's {MODEL}")
def test_the_spacy_example_runs(desk):
    first, *others = blocks("python.md", "python")
    run([sys.executable, "-c", first + next(code for code in others if MODEL in code)], desk)


def test_the_tutorial_runs(desk):
    (desk / "seeds.csv").write_text(*blocks("tutorial.md", "csv"))
    lines = re.findall(r"^\$ (.*)", "".join(blocks("tutorial.md", "console")), re.MULTILINE)
    run(["sh", "-ec", "\n".join(line for line in lines if MODEL not in line)], desk)
    assert all((desk / name).is_file() for name in ("wood/pairs.xlsx", "mine/pairs.tsv", "parts/pairs.tsv"))
    assert "dep(" in (desk / "wood/rules.pl").read_text("utf-8")
    assert "dep(" not in (desk / "flat/rules.pl").read_text("utf-8")


def test_the_reference_names_every_command_and_option():
    parts = (DOCS / "commands.md").read_text("utf-8").split("\n## ")[1:]
    named = {part.partition("\n")[0]: set(re.findall(r"--[a-z][a-z-]*", part)) for part in parts}
    shared, real = named.pop("Reading options"), dict(commands(typer.main.get_command(app)))
    assert named.keys() == real.keys()
    for name, command in real.items():
        options = {option for each in command.params for option in each.opts if option.startswith("--")}
        assert named[name] <= options <= named[name] | shared, name


@pytest.mark.parametrize("page", [*sorted(DOCS.glob("*.md")), DOCS.parent / "README.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], name
