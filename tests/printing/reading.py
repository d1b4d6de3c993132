"""Reading a PDF back."""

import io

import pypdf

from gmdesk.printing import output


def read(document, paper="a4"):
    return pypdf.PdfReader(io.BytesIO(output.pdf([document], paper)[0])).pages


def text(document):
    return " ".join(" ".join(page.extract_text() for page in read(document)).split())


def text_of_file(path):
    return squashed("".join(page.extract_text() for page in pypdf.PdfReader(path).pages))


def squashed(words):
    return "".join(words.split())
