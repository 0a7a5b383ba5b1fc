"""Other ILP systems, run from where the environment says they are."""
