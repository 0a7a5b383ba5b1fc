"""Small corpora for the readers' tests."""

import pytest

from asares.corpus.options import ReadOptions
from asares.corpus.reading import read_corpus


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    return lambda name, content, **options: read_corpus(write(name, content), ReadOptions(**options))


@pytest.fixture(scope="session")
def conllu_of():
    """CoNLL-U from sentences of ``form/lemma/UPOS[/head/deprel]`` items. A line with # is a comment."""

    def conllu_of(*sentences):
        lines = []
        for sentence in sentences:
            if sentence.startswith("#"):
                lines.append(sentence)
                continue
            for number, item in enumerate(sentence.split(), 1):
                form, lemma, upos, head, deprel = [*item.split("/"), "_", "_"][:5]
                misc = "SpaceAfter=No" if form.endswith("~") else "_"
                lines.append("\t".join([str(number), form.rstrip("~"), lemma, upos, "_", "_", head, deprel, "_", misc]))
            lines.append("")
        return "\n".join(lines) + "\n"

    return conllu_of


@pytest.fixture(scope="session")
def handbook(pytestconfig):
    return pytestconfig.rootpath / "corpora" / "sample" / "handbook-en.conllu.gz"


@pytest.fixture(scope="session")
def toy_model(tmp_path_factory):
    """A real spaCy pipeline that needs no download: it splits sentences and knows a few words."""
    spacy = pytest.importorskip("spacy")
    model = spacy.blank("en")
    model.add_pipe("sentencizer")
    ruler = model.add_pipe("attribute_ruler")
    for upos, words in {"NOUN": "saw wood glue joint", "VERB": "cuts holds spread", "DET": "the"}.items():
        for word in words.split():
            ruler.add([[{"LOWER": word}]], {"POS": upos, "LEMMA": word.removesuffix("s")})
    model.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "Acme Tools"}])
    folder = tmp_path_factory.mktemp("model")
    model.to_disk(folder)
    return str(folder)
