"""The learners by name. All but ``linear`` and ``ilp`` are the paper's, and behave like their namesakes in Weka."""

from importlib import import_module

from asares.errors import AsaresError
from asares.forms.learners.model import Learner

DEFAULT_LEARNER = "linear"
# Module and function. Each is imported when chosen, since only some need SciPy or Prolog.
PAPER_LEARNERS = {
    "J48": "trees.c45",
    "PART": "rule_lists.part",
    "DecisionStump": "rule_lists.decision_stump",
    "DecisionTable": "decision_table.decision_table",
    "IB1": "neighbours.first_neighbour",
    "IBk": "neighbours.voting_neighbours",
    "Id3": "trees.id3",
    "NaiveBayes": "voting.naive_bayes",
    "HyperPipes": "voting.hyper_pipes",
    "VFI": "voting.feature_intervals",
}
LEARNERS = PAPER_LEARNERS | {"ilp": "horn.horn_clauses", DEFAULT_LEARNER: "linear.linear"}


def find_learner(name: str) -> Learner:
    place = next((place for known, place in LEARNERS.items() if known.lower() == name.lower()), None)
    if place is None:
        raise AsaresError(f"there is no learner {name!r}. Choose from {', '.join(LEARNERS)}.")
    module, function = place.split(".")
    learner: Learner = getattr(import_module(f"{__package__}.{module}"), function)
    return learner
