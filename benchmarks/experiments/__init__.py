"""The experiments behind docs/figures.md."""
