"""From raw text to CoNLL-U, with spaCy."""
