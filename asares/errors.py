"""The failures that asares explains to its user. The command line prints them without a traceback."""

from os import PathLike


class AsaresError(Exception):
    """Something the user can put right. The message gives the cause, then the remedy."""


class InputError(AsaresError):
    """A fault at a known place in one of the user's files."""

    def __init__(self, message: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        place = f"{file}, line {line}: " if line else f"{file}: " if file else ""
        super().__init__(place + message)


class SetupError(AsaresError):
    """A program, package or lexicon is missing. The message gives the command that installs it."""
