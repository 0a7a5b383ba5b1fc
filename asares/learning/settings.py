"""The choices that a user makes for one run. Kept free of heavy imports, since the command line needs it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Every field matches the command-line option of its name."""

    method: str = "guided"
    rank: str = "evidence"
    measure: str = "mi3"
    selection: str = "balanced"
    rounds: int = 3
    seed: int = 0
