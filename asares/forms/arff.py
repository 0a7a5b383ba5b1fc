"""Labelled forms in Weka's ARFF format."""

import re

import numpy as np

from asares.forms.learners.model import Examples

_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t", "%": "\\%"})


def arff_text(examples: Examples) -> str:
    nominal = examples.space.nominal
    columns = [(attribute.name, attribute.domain) for attribute in nominal.attributes]
    domains = {
        name: [_quoted(value) for value in domain] for name, domain in [*columns, ("concept", examples.concepts)]
    }
    lines = [f"@relation forms_{examples.space.name}"]
    lines += [f"@attribute {_quoted(name)} {{{','.join(domain)}}}" for name, domain in domains.items()]
    lines.append("@data")
    for codes in np.column_stack([nominal.codes[examples.rows], examples.labels]).tolist():
        lines.append(",".join(domain[code] for domain, code in zip(domains.values(), codes, strict=True)))
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_.:-]+", text) else f"'{text.translate(_ESCAPES)}'"
