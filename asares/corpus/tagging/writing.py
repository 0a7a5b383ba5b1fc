"""Tagging text files into one CoNLL-U file."""

from pathlib import Path

from asares.corpus.formats.detection import evident_format, is_tagged, named_format
from asares.corpus.options import ReadOptions
from asares.corpus.sources import OPENERS, Paths, find_sources, read_text
from asares.corpus.tagging.documents import RAW_FORMATS, Document, tag_documents
from asares.errors import AsaresError, InputError
from asares.storage import replacing_file


def tag_files(paths: Paths, out: Path, options: ReadOptions) -> int:
    """Write ``out``, compressed if its name asks for it, and return the number of sentences."""
    documents = []
    for source in find_sources(paths):
        if source.in_folder and is_tagged(source):  # such as an earlier result
            continue
        if source.path.resolve() == out.resolve():
            raise InputError("this is one of the texts to tag. Give --out another name.", out)
        name = named_format(source, options)
        text = "" if name == "docbin" else read_text(source, options.encoding)
        name = name or (evident_format(text) if text.strip() else "text")
        if name not in RAW_FORMATS:
            raise InputError(f"this is already tagged ({name}). If it is raw text, add --format text.", str(source))
        documents.append(Document.read(source, text, name, options.encoding))
    if not any(document.passages for document in documents):
        raise AsaresError("There is no text to tag. Check that these are the right files.")
    sentences = 0
    with replacing_file(out) as temporary, OPENERS.get(out.suffix.lower(), open)(temporary, "wb") as file:
        for _, text in tag_documents(documents, options):
            file.write(text.encode())
            sentences += text.count("\n\n")
    return sentences
