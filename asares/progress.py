"""How long jobs report to whoever runs them. The command line shows this log on standard error."""

import logging

log = logging.getLogger("asares")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"
