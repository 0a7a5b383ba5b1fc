"""Learn readable Prolog rules for a semantic relation from a corpus."""
