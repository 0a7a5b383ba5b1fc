"""How well a run agrees with a gold file: scores, their uncertainty, and precision-recall curves."""
