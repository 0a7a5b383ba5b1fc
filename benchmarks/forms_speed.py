"""The paper's learners timed beside Weka's, on five-fold cross-validation of the same forms.

Each is timed in two ways, and the least of a few runs counts. *Command* is the whole process: for asares that includes
making the feature space from WordNet, which Weka is given ready-made. *Learning* leaves out starting and reading: for
Weka, it is the command's time less that of ZeroR, which learns nothing. Weka may also fit a sixth model, to all the
forms. WEKA_JAR names Weka's jar.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from asares.forms.arff import arff_text
from asares.forms.evaluation import cross_validate
from asares.forms.folds import deal
from asares.forms.learners.model import Examples
from asares.forms.learners.registry import find_learner
from asares.forms.spaces import Space
from asares.forms.table import read_forms
from asares.lexicon.loading import load_lexicon
from benchmarks.datasets import find
from benchmarks.forms_experiment import FORMS
from benchmarks.markdown import print_head, print_row

WEKA_CLASSES = """trees.J48 rules.PART trees.DecisionStump rules.DecisionTable lazy.IB1 lazy.IBk trees.Id3
    bayes.NaiveBayes misc.HyperPipes misc.VFI"""
RUNS = 3


def main() -> None:
    path, lexicon, jar = find(FORMS), load_lexicon("en"), Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
    if not (path and lexicon and jar.is_file() and shutil.which("java")):
        print(f"Skipped the timing against Weka: it needs Java, WEKA_JAR, WordNet, and {FORMS} in ASARES_DATA.")
        return
    table = read_forms(path)
    for space in ("synt-lex", "synt-lex-sem"):
        print(f"\n## Seconds in {space}\n")
        with tempfile.TemporaryDirectory() as folder:
            examples, arff = Examples.of(Space(space, table.forms, lexicon), table.concepts), Path(folder, "forms.arff")
            arff.write_text(arff_text(examples), encoding="utf-8")
            print_times(path, examples, jar, arff)


def print_times(path: Path, examples: Examples, jar: Path, arff: Path) -> None:
    def weka(name: str) -> float:
        return command_seconds("java", "-cp", jar, f"weka.classifiers.{name}", "-t", arff, "-x", "5", "-v", "-o")

    evaluate = [Path(sys.executable).with_name("asares"), "forms", "evaluate", path, "--space", examples.space.name]
    idle, folds = weka("rules.ZeroR"), deal(examples, 5)
    print_head("Learner", "Command: asares", "Command: Weka", "Learning: asares", "Learning: Weka")
    for weka_class in WEKA_CLASSES.split():
        name, theirs = weka_class.split(".")[1], weka(weka_class)
        learning = seconds(partial(cross_validate, find_learner(name), examples, folds))
        times = command_seconds(*evaluate, "--learner", name), theirs, learning, max(0, theirs - idle)
        print_row(name, *(f"{time:.3f}" for time in times))


def command_seconds(*command: object) -> float:
    return seconds(partial(subprocess.run, list(map(str, command)), check=True, capture_output=True))


def seconds(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=RUNS))


if __name__ == "__main__":
    main()
