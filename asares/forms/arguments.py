"""Each verb of a parsed corpus with the tokens that fill its slots, under UD's labels or spaCy's.

A passive gives the same slots as its active. A verb without a subject of its own takes one from the verb that it is
coordinated with or controlled by, or from the noun that it modifies.
"""

import numpy as np
import polars as pl

from asares.corpus.columns import Corpus, Indices, Mask
from asares.forms.form import INDIRECT_OBJECT, OBJECT, SUBJECT

_NONE = -1
_SUBJECT_CONTROL = ("promise", "promettre")  # "they promised us to pay": the object does not do the paying
_RELATIVE_PRONOUNS = ("who", "whom", "which", "that", "qui", "que", "qu'", "lequel")


class Parse:
    """The dependency trees of a corpus. Each array ends with a blank token, so that the index -1 finds nothing."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.head = np.append(corpus.heads, _NONE).astype(np.int32)
        self.tokens = np.arange(len(self.head), dtype=np.int32)

    def where(self, column: str, pattern: str) -> Mask:
        """The tokens whose annotation is all matched by the pattern."""
        coded = self.corpus.column(column)
        fits = coded.values.str.contains(f"(?i)^(?:{pattern})$").to_numpy()
        return np.append(fits[coded.codes], False)

    def linked(self, pattern: str) -> Mask:
        return np.asarray(self.where("deprel", pattern) & (self.head != _NONE))

    def child(self, among: Mask) -> Indices:
        """For each token, its first dependent among these."""
        children = self.tokens[among & (self.head != _NONE)][::-1]
        found = np.full(len(self.head), _NONE, dtype=np.int32)
        found[self.head[children]] = children
        return found

    def has(self, among: Mask) -> Mask:
        return np.asarray(self.child(among) != _NONE)

    def lemmas(self, tokens: Indices) -> pl.Series:
        """Null for the blank token."""
        return self.corpus.words["lemma"].gather(pl.Series(tokens).replace(_NONE, None))

    def inherit(self, values: Indices, heirs: Mask, sources: Indices) -> Indices:
        """Give each heir that has no value the value of its source, which may be an heir itself."""
        values, waiting = values.copy(), self.tokens[heirs & (values == _NONE)]
        while (ready := values[sources[waiting]] != _NONE).any():
            values[waiting[ready]] = values[sources[waiting[ready]]]
            waiting = waiting[~ready]
        return values


def find_verbs(parse: Parse) -> pl.DataFrame:
    """token, verb: the verbs that head a clause, each with its particle."""
    tokens = parse.tokens[_heads_clause(parse)]
    particles = parse.lemmas(parse.child(parse.linked("prt|compound:prt"))[tokens])
    return pl.select(
        token=tokens, verb=pl.concat_str(parse.lemmas(tokens), particles, separator="_", ignore_nulls=True)
    )


def find_arguments(parse: Parse, amounts: Mask) -> pl.DataFrame:
    """token (the verb's), slot, filler. A slot has several fillers where they are coordinated."""
    is_verb, head = _heads_clause(parse), parse.head
    subject, passive = _surface_subjects(parse)
    direct = _shared_objects(parse, parse.child(parse.linked("dobj|obj")), is_verb & ~passive)
    measure = parse.child(parse.linked("npadvmod|obl(:.*)?") & amounts & ~parse.has(parse.linked("case")))
    governor, marker, filler = _prepositional_phrases(parse)
    is_agent = parse.linked("agent")[marker] | parse.linked("obl:agent")[filler]
    # "by" alone does not make an agent: prices "were cut by 5%".
    is_agent = (is_agent | parse.where("lemma", "by|par")[marker]) & passive[governor] & ~amounts[filler]
    agent = np.full_like(head, _NONE)
    agent[governor[is_agent]] = filler[is_agent]
    receiver = parse.child(parse.linked("iobj|dative") & ~parse.where("upos", "ADP"))
    promoted = passive & (direct != _NONE)  # "she was given a raise"
    slots = {
        SUBJECT: np.where(passive, agent, subject),
        OBJECT: np.where(direct != _NONE, direct, np.where(passive, subject, measure)),
        INDIRECT_OBJECT: np.where(promoted, subject, receiver),
    }
    verbs, kept = parse.tokens[is_verb], is_verb[governor] & ~is_agent
    frames = [pl.select(token=verbs, slot=pl.lit(slot), filler=fillers[verbs]) for slot, fillers in slots.items()]
    frames.append(pl.select(token=governor[kept], slot=_prepositions(parse, marker[kept]), filler=filler[kept]))
    found = pl.concat(frames).filter(pl.col("filler") != _NONE)
    return _with_conjuncts(parse, found.with_columns(filler=_antecedents(parse)[found["filler"].to_numpy()]))


def _heads_clause(parse: Parse) -> Mask:
    return parse.where("upos", "VERB") & ~parse.linked("(amod|compound|prep|case|mark|fixed|aux|auxpass|cop)(:.*)?")


def _surface_subjects(parse: Parse) -> tuple[Indices, Mask]:
    """Each predicate's grammatical subject, written or understood, and whether the predicate is passive."""
    head, conjunct = parse.head, parse.linked("conj")
    subject = parse.child(parse.linked("nsubj(:?pass)?"))
    lacks_subject = ~parse.has(parse.linked("(nsubj|csubj|expl:subj).*"))
    bare = lacks_subject & ~parse.has(parse.linked("aux.*"))
    participle = parse.where("xpos", "VBN") | parse.where("feats", ".*Tense=Past.*VerbForm=Part.*")
    finite = parse.where("xpos", "VB[DZP]") | parse.where("feats", ".*VerbForm=Fin.*")

    modifies_noun = parse.linked("acl") & bare & ~parse.where("xpos", "VB") & ~parse.where("feats", ".*VerbForm=Inf.*")
    modifies_noun &= ~parse.has(parse.linked("mark"))
    marked_passive = parse.has(parse.linked("(nsubj|csubj|aux):?pass|agent|obl:agent"))
    passive = marked_passive | (participle & bare & parse.linked("acl|advcl"))
    sharing = conjunct & participle & bare & ~passive  # "was bought and sold"
    passive = parse.inherit(np.where(passive, 1, _NONE), sharing, head) == 1

    controller = parse.child(parse.linked("dobj|obj"))[head]
    controlled = parse.linked("xcomp") & lacks_subject
    by_object = controlled & (controller != _NONE) & ~parse.where("lemma", "|".join(_SUBJECT_CONTROL))[head]
    subject = np.where(by_object, controller, np.where(modifies_noun, head, subject))
    adjunct = parse.linked("advcl") & ~finite
    after_preposition = parse.linked("pcomp") & ~finite  # "grew by selling"
    heirs = lacks_subject & (conjunct | controlled | adjunct | after_preposition | parse.linked("acomp"))
    return parse.inherit(subject, heirs, np.where(after_preposition, head[head], head)), passive


def _shared_objects(parse: Parse, direct: Indices, active: Mask) -> Indices:
    """In "makes and sells tools" both verbs have the object, whichever the parser gave it to."""
    second = parse.tokens[parse.linked("conj") & active & active[parse.head]]
    second = second[(second - parse.head[second] == 2) & parse.linked("cc")[second - 1]]
    shared = direct.copy()
    for taker, giver in ((parse.head[second], second), (second, parse.head[second])):
        lacking = (direct[taker] == _NONE) & (direct[giver] > second)
        shared[taker[lacking]] = direct[giver[lacking]]
    return shared


def _prepositional_phrases(parse: Parse) -> tuple[Indices, Indices, Indices]:
    """The governor, preposition and noun of each phrase."""
    head, preposition = parse.head, parse.linked("prep|agent|dative") & ~parse.where("upos", "VERB")
    # spaCy hangs the noun on the preposition, and sometimes one preposition on another: "rose to 5 from 4".
    nouns = parse.tokens[parse.linked("pobj") & preposition[head]]
    above = head[head[nouns]]
    governors = np.where(preposition[above], head[above], above)
    case = parse.child(parse.linked("case") & ~parse.where("upos", "VERB"))
    obliques = parse.tokens[parse.linked("(obl|nmod)(:.*)?") & (case != _NONE)]
    return np.r_[governors, head[obliques]], np.r_[head[nouns], case[obliques]], np.r_[nouns, obliques]


def _prepositions(parse: Parse, markers: Indices) -> pl.Series:
    contractions = {"au": "à", "aux": "à", "du": "de", "des": "de", "d'": "de"}
    return parse.lemmas(markers).replace(contractions)


def _antecedents(parse: Parse) -> Indices:
    """Each token itself, but for a relative pronoun the noun that it stands for."""
    clause = np.where(parse.linked("pobj"), parse.head[parse.head], parse.head)
    relative = parse.where("lemma", "|".join(_RELATIVE_PRONOUNS)) & parse.linked("relcl|acl:relcl")[clause]
    return np.where(relative, parse.head[clause], parse.tokens)


def _with_conjuncts(parse: Parse, arguments: pl.DataFrame) -> pl.DataFrame:
    conjunct = parse.linked("conj") & parse.where("upos", "NOUN|PROPN|PRON|NUM")
    first = parse.inherit(np.where(conjunct, _NONE, parse.tokens), conjunct, parse.head)
    others = pl.DataFrame({"filler": first[conjunct], "other": parse.tokens[conjunct]})
    more = arguments.join(others, on="filler").select("token", "slot", filler="other")
    return pl.concat([arguments, more]).sort("token", "slot", "filler")
