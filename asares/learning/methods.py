"""The ways to learn rules. Each is one entry of METHODS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from asares.errors import AsaresError
from asares.language.clause import Rule
from asares.language.relation import Limits
from asares.learning.association import association
from asares.learning.induction import NONE, induce
from asares.learning.ranking import Ranker
from asares.learning.run import Round
from asares.learning.selection import Selector
from asares.learning.settings import Settings
from asares.learning.task import PAIR, PLACE, Task
from asares.progress import counted, log

_SETTLED = 0.95  # the share of its positive pairs that a round must keep for the loop to stop


@dataclass(eq=False)
class Learner:
    """The state of one run: its rounds so far, and the examples and matches of the latest rules."""

    task: Task
    settings: Settings
    ranker: Ranker
    selector: Selector
    rounds: list[Round] = field(default_factory=list)
    examples: pl.DataFrame | None = None
    matches: pl.DataFrame = field(init=False)

    def __post_init__(self) -> None:
        self.matches = self.task.matches([])

    @property
    def rules(self) -> Sequence[Rule]:
        return self.rounds[-1].rules if self.rounds else []

    def learn(self, examples: pl.DataFrame) -> bool:
        """Learn and apply new rules. If there are none, the earlier ones stay and the answer is False."""
        positives = examples.filter(pl.col("label") != NONE).height
        negatives = examples.height - positives
        limits = self.selector.limits(examples)
        # The paper asks for no tie between the arguments, and its few examples may have none.
        anchors = () if self.settings.selection == "paper" else self.task.relation.anchors
        relation = replace(self.task.relation, limits=limits, anchors=anchors)
        rules = induce(self.task, examples, relation, self.settings.seed) if positives and negatives else []
        number = len(self.rounds) + 1
        log.info(
            "Round %d: %s from %d examples and %d counter-examples",
            number,
            counted(len(rules), "rule"),
            positives,
            negatives,
        )
        if not rules and not self.rounds:
            raise AsaresError(_why_no_rule(limits, positives, negatives))
        if rules:
            self.rounds.append(Round(positives, negatives, rules))
            self.examples = examples.select(*PLACE, "label", "weight").sort(*PLACE, "label")
            self.matches = self.task.matches([rule.clause for rule in rules])
        return bool(rules)

    def select(self, ranking: pl.DataFrame) -> pl.DataFrame:
        if self.settings.selection == "paper":
            return self.selector.paper(ranking)
        size = self.task.relation.sampling.example_pairs
        if self.selector.unaided:
            return self.selector.balanced(ranking, size)
        # Few newcomers at a time, so that the seeds keep the upper hand.
        return self.selector.grown(ranking, min(size, self.selector.known.height * len(self.rounds)))

    def by_association(self) -> pl.DataFrame:
        """The pairs that the rules retrieve, ranked by the measure of their retrieved counts. No rule retrieves all."""
        count = pl.col("matches" if self.rules else "occurrences")
        pairs = self.ranker.tally(self.rules, self.matches).with_columns(typical=self.ranker.typical).filter(count > 0)
        ranked = pairs.with_columns(score=association(self.settings.measure, count))
        return ranked.sort("score", descending=True, maintain_order=True)


def supervised(learner: Learner) -> str:
    learner.learn(learner.selector.labelled())
    return ""


def sequential(learner: Learner) -> str:
    """The paper's first hybrid: rank what the rules retrieve by MI³, and learn new rules from both ends."""
    return _bootstrap(learner, learner.by_association)


def integrated(learner: Learner) -> str:
    """The paper's second hybrid: one pass, in which an example weighs more the further its MI³ is from the middle."""
    ranking = learner.by_association()
    distance = (pl.col("score") - pl.col("score").median()).abs()
    examples = learner.select(ranking).join(ranking.select(*PAIR, distance=distance), on=PAIR, how="left")
    relative = pl.col("distance") / pl.col("distance").mean().over("label")
    learner.learn(examples.with_columns(weight=relative.fill_nan(1).fill_null(1)))
    return ""


def guided(learner: Learner) -> str:
    """The sequential loop, with pairs ranked by all the evidence, so that the lexicon keeps it from drifting."""
    return _bootstrap(learner, lambda: learner.ranker.rank(learner.rules, learner.matches))


def _bootstrap(learner: Learner, ranking: Callable[[], pl.DataFrame]) -> str:
    history: list[frozenset[object]] = []
    earlier: set[tuple[str, ...]] = set()
    for _ in range(learner.settings.rounds):
        examples = learner.select(ranking())
        positives = set(examples.filter(pl.col("label") != NONE).select(*PAIR, "label").iter_rows())
        if earlier and len(positives & earlier) >= _SETTLED * len(positives | earlier):
            return "fixed point: the rules no longer change the choice of examples"
        if not learner.learn(examples):
            return "the next round gave no rule"
        clauses = frozenset(rule.clause for rule in learner.rules)
        if clauses in history:
            period = len(history) - history.index(clauses)
            return "fixed point: two rounds gave the same rules" if period == 1 else f"a cycle of {period} rule sets"
        history.append(clauses)
        earlier = positives
    return f"the limit of {learner.settings.rounds} rounds"


# A method learns through its Learner, and returns why its loop stopped, if it has one.
METHODS: dict[str, Callable[[Learner], str]] = {
    "guided": guided,
    "sequential": sequential,
    "integrated": integrated,
    "supervised": supervised,
    "mi3": lambda _: "",
}


def _why_no_rule(limits: Limits, positives: int, negatives: int) -> str:
    if not positives:
        return "No rule can be learned without a positive example. Give pairs that occur in the corpus with --pairs."
    if not negatives:
        return (
            "No rule can be learned without a counter-example. Label some examples `none`, or some pairs 0. "
            "If you gave no labels, the corpus is too small."
        )
    return (
        f"No rule can be learned from {positives} examples and {negatives} counter-examples: no clause covers "
        f"{limits.support} examples with at most {limits.noise:.0%} of counter-examples. Use a larger corpus or more "
        "seed pairs, or lower `support` and raise `noise` in a relation file (`asares relation` prints one to edit)."
    )
