"""One module a file format. Each cuts a block of text into words and notes; `detection` chooses among them."""
