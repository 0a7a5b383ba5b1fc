"""A tiny run whose figures can be counted by eye, with text that tries to be code, and a browser to open it in."""

import shutil

import pytest

HOSTILE = ["</script><script>document.title='lost'</script>", "<!--<script>", "<img src=x onerror=alert(1)>", '"=1+1']
SENTENCES = [
    "cut/V with/P the/D saw/N",  # rule 1
    "cut/V with/P saw/N",  # rules 1 and 2
    "turn/V with/P the/D écrou/N",  # rule 1
    "sharpen/V the/D saw/N",  # rule 2
    "saw/N that/D will/D not/D sing/V",  # no rule
]
RULES = """
is_qualia(N,V) :- suc(V,P), lemma(P,with), precedes(V,N).
is_qualia(N,V) :- precedes(V,N), within(N,V,2).
is_qualia(N,V) :- lemma(N,'</script>').
"""
_TAGS = {"V": "VERB", "N": "NOUN", "P": "ADP", "D": "DET"}


@pytest.fixture(scope="session")
def tiny_inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    sentences = [[word.split("/") for word in sentence.split()] for sentence in SENTENCES]
    sentences += [[("hide", "V"), (text, "N")] for text in [*HOSTILE, "\x1b[2Jbell"]]  # rule 2
    with (folder / "<b>corpus.conllu").open("w", encoding="utf-8") as file:
        for words in sentences:
            for number, (word, tag) in enumerate(words, 1):
                file.write(f"{number}\t{word}\t{word}\t{_TAGS[tag]}\t_\t_\t_\t_\t_\t_\n")
            file.write("\n")
    (folder / "rules.pl").write_text(RULES)
    return folder / "rules.pl", folder / "<b>corpus.conllu"


@pytest.fixture(scope="session")
def tiny_original(asares, tiny_inputs):
    folder = tiny_inputs[0].with_name("run")
    result = asares("apply", *tiny_inputs, "--language", "en", "--out", folder)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture
def tiny(tiny_original, tmp_path):
    return shutil.copytree(tiny_original, tmp_path / "run")


@pytest.fixture
def hostile():
    return HOSTILE


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not executable:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser):
    """Open a page at a view. It may raise no error, open no dialog and request nothing but files."""
    faults = []
    context = browser.new_context()
    context.set_default_timeout(20_000)
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))

    def go(path, view=""):
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{view}")
        return page

    yield go
    context.close()
    assert faults == []
