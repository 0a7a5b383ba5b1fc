"""Pages that show a run or a set of verb forms, and the review of pairs in the terminal."""
