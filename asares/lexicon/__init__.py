"""Word senses and semantic classes: WordNet, wordnets of other languages, and the user's own tables."""
