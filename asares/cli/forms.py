"""``asares forms``: extract verb forms from a corpus, and group them into concepts."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asares.cli.app import app
from asares.cli.corpus_options import with_corpus_options
from asares.corpus.options import ReadOptions
from asares.errors import AsaresError, InputError
from asares.progress import log
from asares.storage import save_text

if TYPE_CHECKING:
    from asares.forms.spaces import Space
    from asares.forms.table import FormTable

forms = typer.Typer(help="Group a domain's verb forms into concepts.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(forms, name="forms")

Table = Annotated[Path, typer.Argument(metavar="FORMS.tsv", help="A table of forms, as extract writes it.")]
Lexicons = Annotated[
    list[Path] | None,
    typer.Option("--lexicon", metavar="PATH", help="A WordNet folder, a multilingual .tab or a table of classes."),
]
Language = Annotated[str | None, typer.Option(metavar="CODE", help="By default it follows from the table.")]
SpaceName = Annotated[
    str | None, typer.Option("--space", metavar="NAME", help="synt-lex, synt-lex-sem or rich (the default).")
]
LearnerName = Annotated[
    str | None,
    typer.Option(
        "--learner",
        metavar="NAME",
        help="linear (the default), ilp, j48, part, decisionstump, decisiontable, ib1, ibk, id3, naivebayes, "
        "hyperpipes or vfi.",
    ),
]
Classes = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="More classes of arguments: a table with the columns term and class."),
]
MinConfidence = Annotated[float, typer.Option(min=0, max=1, help="A less certain form stays unlabelled.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML page of the concepts.")]
ShowModel = Annotated[bool, typer.Option("--show-model", help="Print what is learned from all the labelled forms.")]
Seed = Annotated[int, typer.Option(min=0, help="Seed of the random choices.")]


@forms.command()
@with_corpus_options
def extract(
    corpus: Annotated[list[Path], typer.Argument(metavar="CORPUS", help="A corpus with a dependency parse.")],
    out: Annotated[Path, typer.Option(metavar="FORMS.tsv", help="The table to write. Labels in it are kept.")],
    classes: Classes = None,
    min_freq: Annotated[int, typer.Option(min=1, help="Keep the forms seen this often.")] = 6,
    *,
    options: ReadOptions,
) -> None:
    """List the frequent verb forms of a corpus, with an empty concept column to fill in."""
    from asares.corpus.reading import open_corpus
    from asares.forms.extraction import extract_forms
    from asares.forms.table import with_earlier_work, write_forms
    from asares.forms.values import read_term_classes

    term_classes = read_term_classes(classes) if classes else {}
    found = extract_forms(open_corpus(corpus, options), term_classes, min_freq)
    if found.is_empty():
        raise AsaresError(f"no form occurs {min_freq} times or more. Give more text, or lower --min-freq.")
    write_forms(with_earlier_work(found, out), out)
    typer.echo("\n".join(f"{freq:>7}  {form}" for freq, form in found.head(20).select("freq", "form").rows()))
    log.info("Wrote %s forms to %s", f"{found.height:,}", out)


@forms.command()
def cluster(
    path: Table,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the table with a cluster column.")] = None,
    clusters: Annotated[int | None, typer.Option(min=1, help="How many; by default 20.")] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="linkage, or the paper's kmeans.")] = "linkage",
    space_name: SpaceName = None,
    seed: Seed = 0,
    lexicons: Lexicons = None,
    language: Language = None,
) -> None:
    """Propose concepts: groups of forms, each with its most telling forms and verb senses."""
    from asares.forms import clustering
    from asares.forms.table import write_forms

    table = _read(path)
    space = _space(table, space_name, language, lexicons)
    found = clustering.cluster(space, clusters or min(20, len(set(table.forms)) // 3 + 1), method, seed)
    if out:
        write_forms(table.cells.with_columns(cluster=found), out)
    for number, size, telling, senses in clustering.describe_clusters(space, found).rows():
        typer.echo("\n    ".join([f"Cluster {number} ({size:,} forms)  {', '.join(senses)}".rstrip(), *telling]))
    if all(table.concepts):
        typer.echo(f"\nError against the concept column: {clustering.clustering_error(found, table.concepts):.2%}")


@forms.command()
@with_corpus_options
def classify(
    path: Table,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the table here instead of printing it.")
    ] = None,
    learner: LearnerName = None,
    space_name: SpaceName = None,
    min_confidence: MinConfidence = 0.5,
    save: Annotated[Path | None, typer.Option(metavar="MODEL.json", help="Save the model.")] = None,
    load: Annotated[Path | None, typer.Option(metavar="MODEL.json", help="Use a saved model.")] = None,
    rules: Annotated[Path | None, typer.Option(metavar="FILE.pl", help="Write the clauses of --learner ilp.")] = None,
    corpus: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="A parsed corpus for --marks.")] = None,
    marks: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the concept of each sentence.")] = None,
    classes: Classes = None,
    show_model: ShowModel = False,
    report: Report = None,
    lexicons: Lexicons = None,
    *,
    options: ReadOptions,
) -> None:
    """Learn from the labelled forms and label the others, the least certain first."""
    from asares.forms import classifying
    from asares.forms.learners.registry import DEFAULT_LEARNER, find_learner
    from asares.forms.lexicons import table_lexicon
    from asares.forms.saved import SavedModel, load_model, save_model
    from asares.forms.spaces import Space
    from asares.forms.table import write_forms
    from asares.forms.values import read_term_classes
    from asares.tables import save_table, table_text

    _check_outputs([path, load, classes, *(corpus or ())], [save, rules, marks, report], also=out)
    if bool(corpus) != bool(marks):
        raise AsaresError("marking sentences needs both --corpus and --marks.")
    table, term_classes = _read(path), read_term_classes(classes) if classes else {}
    saved = load_model(load) if load else SavedModel("ilp" if rules else DEFAULT_LEARNER, "rich", None, [], [], [])
    saved = replace(saved.with_table(table), learner=learner or saved.learner, space=space_name or saved.space)
    if rules and saved.learner.lower() != "ilp":
        raise AsaresError("only --learner ilp gives Prolog clauses. Use that, or leave out --rules.")
    lexicon = table_lexicon(table, options.language, lexicons or (), presumed=saved.language)
    saved.check_lexicon(lexicon)
    space = Space(saved.space, saved.forms, lexicon)
    result = classifying.classify(space, saved.concepts, find_learner(saved.learner), min_confidence)
    reviewed = classifying.for_review(table.cells, result.labels.head(len(table.forms)))

    if out:
        write_forms(reviewed, out)
    else:
        typer.echo(table_text(reviewed).encode(), nl=False)
    if show_model:
        typer.echo(result.model.describe(), err=not out)  # the table may have standard output
    if save:
        used = space.lexicon
        saved = replace(saved, language=used.language if used else None, sources=used.description if used else [])
        save_model(saved, save, result.model.describe())
    if rules:
        from asares.forms.learners.horn import HornClauses

        assert isinstance(result.model, HornClauses)
        save_text(result.model.program(), rules)
    if corpus and marks:
        from asares.corpus.reading import open_corpus
        from asares.forms.marking import mark_sentences

        marked = mark_sentences(open_corpus(corpus, options), space.forms, result.labels, term_classes)
        save_table(marked, marks)
        log.info("Marked %s verbs in %s", f"{marked.height:,}", marks)
    new = reviewed.filter(concept="")["predicted"] != ""
    summary = f"Labelled {new.sum():,} of {len(new):,} unlabelled forms."
    if report:
        from asares.report.forms import write_forms_report

        write_forms_report(reviewed.with_columns(concept="predicted"), report, summary=summary)
    log.info(summary)


@forms.command()
def evaluate(
    path: Table,
    learner_name: LearnerName = None,
    space_name: SpaceName = None,
    folds: Annotated[str, typer.Option(metavar="COLUMN|N", help="The column that names them, or how many.")] = "5",
    by_verb: Annotated[bool, typer.Option("--by-verb", help="Test on verbs that training has not seen.")] = False,
    drop_trivial: Annotated[
        bool, typer.Option("--drop-trivial", help="Leave out a form when a more general one has its concept.")
    ] = False,
    hide_concepts: Annotated[
        bool, typer.Option("--hide-concepts", help="Also measure how classify treats forms of unknown concepts.")
    ] = False,
    min_confidence: MinConfidence = 0.5,
    predictions: Annotated[Path | None, typer.Option(metavar="FILE", help="Write row (from 0) and predicted.")] = None,
    arff: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the labelled forms for Weka.")] = None,
    show_model: ShowModel = False,
    report: Report = None,
    seed: Seed = 0,
    lexicons: Lexicons = None,
    language: Language = None,
) -> None:
    """Cross-validate a learner on the labelled forms."""
    from asares.forms import evaluation
    from asares.forms.arff import arff_text
    from asares.forms.folds import deal
    from asares.forms.learners.model import Examples
    from asares.forms.learners.registry import DEFAULT_LEARNER, find_learner
    from asares.forms.table import LEVELS
    from asares.tables import save_table

    _check_outputs([path], [predictions, arff, report])
    if by_verb and not folds.isdecimal():
        raise AsaresError("--by-verb deals its own folds. Give their number with --folds, or leave that out.")
    learner, table = find_learner(learner_name or DEFAULT_LEARNER), _read(path, labelled=True)
    concepts = evaluation.without_trivial(table.forms, table.concepts) if drop_trivial else table.concepts
    examples = Examples.of(_space(table, space_name, language, lexicons), concepts)
    if folds.isdecimal():
        dealt = deal(examples, max(1, min(int(folds), len(examples.rows))), by_verb, seed)
    else:
        dealt = evaluation.column_folds(table, examples, folds)
    found = evaluation.cross_validate(learner, examples, dealt)

    if predictions:
        save_table(found, predictions)
    if arff:
        save_text(arff_text(examples), arff)
    if show_model:
        typer.echo(learner(examples).describe() + "\n")
    width = max(map(len, ["concept", *examples.concepts]))
    typer.echo(f"{'concept':<{width}}  forms  precision  recall")
    for concept, count, precision, recall in evaluation.concept_scores(found).rows():
        typer.echo(f"{concept:<{width}}  {count:>5}  {precision:>9.3f}  {recall:>6.3f}")
    majority = examples.totals.max() / found.height
    summary = f"Accuracy {evaluation.accuracy(found):.2%} on {found.height:,} forms (largest concept {majority:.2%})"
    typer.echo(f"\n{summary}")
    if any(LEVELS in concept for concept in examples.concepts):
        typer.echo(f"Accuracy of the upper level {evaluation.accuracy(found, upper_level=True):.2%}")
    if report:
        from asares.report.forms import write_forms_report

        write_forms_report(table.cells, report, found.with_columns(table.cells["form"][examples.rows]), summary)
    if hide_concepts:
        shares = evaluation.measure_abstention(learner, examples, dealt, min_confidence)
        typer.echo(f"Forms of hidden concepts: {shares.hidden_unlabelled:.1%} left unlabelled")
        typer.echo(f"Forms of known concepts: {shares.known_right:.1%} right, {shares.known_wrong:.1%} wrong")


@forms.command()
def repl(path: Table, space_name: SpaceName = None, lexicons: Lexicons = None, language: Language = None) -> None:
    """Learn Horn clauses from the labelled forms, and query them in SWI-Prolog. Queries may come from a pipe."""
    from asares.forms.learners.horn import horn_clauses
    from asares.forms.learners.model import Examples
    from asares.forms.repl import open_forms_repl

    table = _read(path, labelled=True)
    examples = Examples.of(_space(table, space_name, language, lexicons), table.concepts)
    raise typer.Exit(open_forms_repl(horn_clauses(examples)))


def _space(table: "FormTable", name: str | None, language: str | None, lexicons: list[Path] | None) -> "Space":
    from asares.forms.lexicons import table_lexicon
    from asares.forms.spaces import Space

    name = (name or "rich").lower()
    lexicon = None if name == "synt-lex" else table_lexicon(table, language, lexicons or ())
    return Space(name, table.forms, lexicon)


def _read(path: Path, labelled: bool = False) -> "FormTable":
    from asares.forms.table import read_forms

    table = read_forms(path)
    if not table.forms:
        raise InputError("the table has no forms. Make one with `asares forms extract`.", path)
    if labelled and not any(table.concepts):
        raise InputError("no form has a label. Fill in the concept column for some rows.", path)
    return table


def _check_outputs(inputs: list[Path | None], outputs: list[Path | None], also: Path | None = None) -> None:
    """No output may replace an input or another output. ``also`` may be an input, as it keeps what that holds."""
    taken = {path.resolve() for path in (*inputs, also) if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise AsaresError(f"{path} is named twice, and one use would destroy the other. Choose another output.")
        taken.add(path.resolve())
