"""A saved model: the learner's name and all that it learns from, as JSON.

Every learner is deterministic and takes seconds at most, and a feature space depends on the forms to be classified.
So a model is fitted again when it is used, and nothing in its file is ever run.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from asares.errors import AsaresError, InputError
from asares.forms.form import Form
from asares.forms.notation import parse_form
from asares.forms.table import FormTable, uniform_concepts
from asares.lexicon.lexicon import Lexicon
from asares.storage import check_format, save_text

FORMAT = 1


@dataclass(frozen=True)
class SavedModel:
    learner: str
    space: str
    language: str | None
    sources: list[dict[str, str]]  # the lexicon's description
    forms: list[Form]
    concepts: list[str]  # empty for a form that shows only how its verb is used

    def with_table(self, table: FormTable) -> "SavedModel":
        """The table's rows, then the model's other forms. The table's labels win over the model's."""
        known = {form: concept for form, concept in zip(self.forms, self.concepts, strict=True) if concept}
        present = set(table.forms)
        others = [form for form in self.forms if form not in present]
        concepts = [concept or known.get(form, "") for form, concept in zip(table.forms, table.concepts, strict=True)]
        concepts += [known.get(form, "") for form in others]
        return replace(self, forms=table.forms + others, concepts=uniform_concepts(concepts))

    def check_lexicon(self, lexicon: Lexicon | None) -> None:
        """Copies of a wordnet differ in ways that do not matter. A table of classes must be the same."""
        present = lexicon.description if lexicon else []
        for source in self.sources:
            key = "checksum" if source["kind"] == "classes" else "kind"
            if not any(other[key] == source[key] for other in present):
                raise AsaresError(f"the model was learned with the lexicon {source['name']}. Give it with --lexicon.")
        if self.language and lexicon and lexicon.language != self.language:
            raise AsaresError(f"the model is for the language {self.language}, and these forms are not.")


def save_model(model: SavedModel, path: Path, description: str = "") -> None:
    """``description`` is for whoever reads the file."""
    record = {"format": FORMAT, "learner": model.learner, "space": model.space, "language": model.language}
    forms = [{"form": str(form), "concept": concept} for form, concept in zip(model.forms, model.concepts, strict=True)]
    text = json.dumps(
        {**record, "sources": model.sources, "description": description.splitlines(), "forms": forms},
        indent=1,
        ensure_ascii=False,
    )
    save_text(text + "\n", path)


def load_model(path: Path) -> SavedModel:
    try:
        record = json.loads(path.read_bytes())
        check_format("forms model", record["format"], FORMAT, path)
        return SavedModel(
            str(record["learner"]),
            str(record["space"]),
            record["language"] and str(record["language"]),
            [{key: str(source[key]) for key in ("kind", "name", "checksum")} for source in record["sources"]],
            [parse_form(str(row["form"])) for row in record["forms"]],
            [str(row["concept"]) for row in record["forms"]],
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("this is not a forms model. Write one with `asares forms classify --save`.", path) from None
