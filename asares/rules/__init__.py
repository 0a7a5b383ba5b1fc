"""Rules for people and for other tools: rule files, patterns, plain sentences and exports."""
