"""A run's examples and language as a task for Popper."""

from collections.abc import Iterator

from asares.errors import AsaresError
from asares.learning.run import Run
from asares.rules.exports import Exported
from asares.rules.exports.problem import Problem


def task(run: Run) -> Exported:
    problem = Problem.of(run)
    if len(problem.heads) > 1:
        raise AsaresError(
            f"Popper learns one predicate, and this run has {', '.join(problem.heads)}. "
            "Learn from examples with one label besides `none`, or export to aleph."
        )
    signed = (f"{sign}({atom}).\n" for sign in ("pos", "neg") for atom in problem.atoms(positive=sign == "pos"))
    files = {
        "exs.pl": "".join(signed),
        "bk.pl": problem.background,
        "bias.pl": "".join(f"{declaration}.\n" for declaration in _bias(problem)),
    }
    return Exported(files, notes=(*problem.notes, "Run Popper on that folder with --noisy."))


def _bias(problem: Problem) -> Iterator[str]:
    [head], length = problem.heads.values(), problem.relation.limits.length
    yield from (f"max_body({length})", f"max_vars({2 + (length + 1) // 2})")  # a new variable takes a link and a test
    yield from (f"head_pred({head},2)", f"direction({head},(in,in))")
    for name, predicate in problem.predicates.items():
        found = [any(kind.startswith("-") for kind in kinds) for kinds in zip(*predicate.modes, strict=True)]
        directions = ",".join("out" if is_found else "in" for is_found in found) + "," * (predicate.arity == 1)
        yield from (f"body_pred({name},{predicate.arity})", f"direction({name},({directions}))")
