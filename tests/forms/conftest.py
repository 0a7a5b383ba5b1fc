import pytest

from asares.lexicon.loading import load_lexicon

# Model-written. Concept, subject, verb, object.
LABELLED = """Trade > Buy,company,buy,share; Trade > Buy,investor,buy,stock; Trade > Buy,bank,acquire,company
Trade > Buy,group,acquire,stake; Trade > Sell,company,sell,unit; Trade > Sell,bank,sell,share
Trade > Sell,firm,auction,asset; Trade > Sell,group,auction,stock; Trend,price,rise,; Trend,rate,rise,
Trend,price,fall,; Trend,profit,fall,; Trend,sale,drop,; Trend,rate,drop,
Statement,official,say,; Statement,spokesman,say,
Statement,minister,declare,; Statement,analyst,declare,; Statement,chairman,announce,; Statement,source,announce,"""
UNLABELLED = (
    ",fund,buy,bond; ,index,rise,; ,director,say,; ,dog,eat,bone; ,child,sleep,; ,rain,wet,road; ,cook,peel,onion"
)


@pytest.fixture(scope="session")
def english():
    return load_lexicon("en") or pytest.skip("needs an installed WordNet")


@pytest.fixture
def table_file(tmp_path):
    rows = [row.strip().replace(",", "\t") for row in f"{LABELLED}; {UNLABELLED}".replace("\n", ";").split(";")]
    (tmp_path / "forms.tsv").write_text("\n".join(["concept\tsubj\tverb\tdirobj", *rows]) + "\n")
    return tmp_path / "forms.tsv"


@pytest.fixture
def conllu(tmp_path):
    """Write sentences whose words are lemma/tag/head/relation[/entity]. A Penn tag stands for a verb."""

    def word(number, text):
        lemma, tag, head, relation, *entity = text.split("/")
        upos, xpos = ("VERB", tag) if tag.startswith("VB") else (tag, "_")
        misc = f"NER=B-{entity[0]}" if entity else "_"
        return f"{number}\t{lemma}\t{lemma}\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t{misc}\n"

    def write(*sentences):
        blocks = ("".join(word(*pair) for pair in enumerate(sentence.split(), 1)) for sentence in sentences)
        (tmp_path / "corpus.conllu").write_text("\n".join(blocks) + "\n", encoding="utf-8")
        return tmp_path / "corpus.conllu"

    return write
