"""Relations that grow from a few seed pairs."""

import polars as pl

import asares
from asares.corpus.examples import read_pairs
from asares.learning.task import PAIR
from asares.resources import bundled
from benchmarks.datasets import ENGLISH_BOOKS, find
from benchmarks.markdown import print_head, print_row

_TOP = 100


def hypernymy() -> None:
    """Hypernyms from ten seeds and the English books. The ranking makes no use of WordNet, which checks it."""
    if not (books := [path for name in ENGLISH_BOOKS if (path := find(f"corpora/{name}.conllu.gz"))]):
        return
    seeds = bundled("corpora", "seeds", "hypernymy-en.tsv")
    run = asares.learn(books, "hypernymy", pairs=seeds)
    _print_rules(run)
    new = run.pairs.join(read_pairs(seeds), on=PAIR, how="anti", maintain_order="left").head(_TOP)
    above = run.lexicon.hypernyms(new.select(lemma="arg1", pos=pl.lit("n"))).select(arg1="lemma", synset="value")
    senses = run.lexicon.senses(new.select(lemma="arg2", pos=pl.lit("n"))).select("synset", arg2="lemma")
    confirmed = new.join(above.join(senses, on="synset"), on=PAIR, how="semi")
    print(f"\nFrom {len(books)} books, WordNet confirms {confirmed.height} of the best {new.height} new pairs.")
    print("The others:", _listed(new.join(confirmed, on=PAIR, how="anti", maintain_order="left")))


def roles() -> None:
    """Telic and agentive pairs, told apart from ten seeds of each."""
    if not (book := find("corpora/en-woodworking.conllu.gz")):
        return
    seeds = bundled("corpora", "seeds", "qualia-roles-en.tsv")
    run = asares.learn(book, pairs=seeds)
    _print_rules(run)
    new = run.pairs.join(read_pairs(seeds), on=PAIR, how="anti", maintain_order="left")
    for label in ("telic", "agentive"):
        print(f"\nThe best new {label} pairs:", _listed(new.filter(label=label).head(15)))


def _print_rules(run: asares.Result) -> None:
    print_head("Label", "Pattern", "Confidence", "Matches")
    for rule in run.rule_table.iter_rows(named=True):
        print_row(rule["label"], f"`{rule['pattern']}`", f"{rule['confidence']:.2f}", rule["matches"])


def _listed(pairs: pl.DataFrame) -> str:
    return ", ".join(f"{first}–{second}" for first, second in pairs.select(PAIR).iter_rows())
