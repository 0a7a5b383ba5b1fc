"""Going back to a run's folder, which the user may have edited since."""

from dataclasses import replace
from pathlib import Path

from asares.evaluation.gold import Gold
from asares.language.relation_file import BACKGROUND_FILE
from asares.learning.judgements import JUDGEMENTS_FILE, read_judgements
from asares.learning.run import Run
from asares.progress import log
from asares.report.page import REPORT_FILE, write_report
from asares.runs import KNOWN_FILE, RELATION_FILE, RULES_FILE, load_run
from asares.storage import adopt, is_unedited
from asares.trust import require_trust


def load_current_run(folder: Path) -> Run:
    """The run, with matches and pairs that follow from its rules as they now stand. The folder is left as it is."""
    run = load_run(folder)
    require_trust(run.relation, folder)
    if is_unedited(folder, (RULES_FILE, RELATION_FILE, BACKGROUND_FILE, "matches.tsv")):
        return run
    from asares.learning.running import apply_run
    from asares.learning.settings import Settings
    from asares.learning.task import Task

    settings = Settings(**{name: run.settings[name] for name in ("rank", "measure") if name in run.settings})
    applied = apply_run(Task(run.corpus, run.relation, run.lexicon, run.given), run.rules, settings, run.known)
    if applied.matches.equals(run.matches):
        return run
    judged = "" if run.known is None else f" with --pairs {folder / KNOWN_FILE}"
    log.info("%s was edited: using what its rules find now. `asares apply`%s would save that.", folder, judged)
    return replace(run, pairs=applied.pairs, matches=applied.matches)


def rewrite_report(folder: Path, gold: Gold | None = None) -> Path:
    """Write the folder's page again, and record it as written by asares, so that a rerun may replace it."""
    page = folder / REPORT_FILE
    write_report(load_current_run(folder), page, gold, read_judgements(folder / JUDGEMENTS_FILE))
    adopt(folder, REPORT_FILE)
    return page
