"""A run's examples and language as a task for Aleph: ``read_all(task), induce``."""

from collections.abc import Iterator

from asares.learning.run import Run
from asares.rules.exports import Exported
from asares.rules.exports.problem import ARGUMENTS, Problem

NODES = 5000


def task(run: Run) -> Exported:
    problem = Problem.of(run)
    directives = "".join(f":- {directive}.\n" for directive in (*_settings(problem), *_declarations(problem)))
    files = {
        "task.b": directives + problem.background,
        "task.f": "".join(f"{atom}.\n" for atom in problem.atoms(positive=True)),
        "task.n": "".join(f"{atom}.\n" for atom in problem.atoms(positive=False)),
    }
    return Exported(files, notes=(*problem.notes, "In that folder, load Aleph and run: read_all(task), induce."))


def _settings(problem: Problem) -> Iterator[str]:
    relation, limits = problem.relation, problem.relation.limits
    settings = {
        "i": max(relation.neighbours + 1, relation.path_length, 2),
        "clauselength": limits.length + 1,  # Aleph counts the head
        "minacc": round(1.0 - limits.noise, 6),
        "minpos": limits.support,
        "noise": len(problem.atoms(positive=False)),  # no bound but minacc
        "nodes": NODES,
    }
    return (f"set({name}, {value})" for name, value in settings.items())


def _declarations(problem: Problem) -> Iterator[str]:
    for head in problem.heads.values():
        yield f"modeh(1, {head}({','.join(ARGUMENTS)}))"
    for name, predicate in problem.predicates.items():
        for mode in predicate.modes:
            yield f"modeb({1 if predicate.is_function else '*'}, {name}({','.join(mode)}))"
        for head in problem.heads.values():
            yield f"determination({head}/2, {name}/{predicate.arity})"
