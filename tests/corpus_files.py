"""Small files of each format, made in memory."""

import io
import zipfile

from lexiscope.engine.corpus.reading import Reading, Upload, read_corpus
from lexiscope.engine.corpus.tokeniser import Tokeniser


def corpus_of(name, data, tokeniser=Tokeniser(), **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_corpus([Upload(name, data)], Reading(**choices), tokeniser)


def texts_of(name, data, **choices):
    return corpus_of(name, data, **choices).texts.to_pylist()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def workbook(**sheets):
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def pdf(*pages):
    """A PDF with these lines on each page."""
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(len(pages)))
    parts = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        drawn = "BT /F1 12 Tf 14 TL 50 750 Td " + " ".join(f"({s}) Tj T*" for s in lines) + " ET"
        parts.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(parts) + 2} 0 R "
            "/Resources << /Font << /F1 3 0 R >> >> >>"
        )
        parts.append(f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream")
    text, places = "%PDF-1.4\n", ""
    for number, part in enumerate(parts, 1):
        places += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{part}\nendobj\n"
    size = len(parts) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{places}"
    end = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + end).encode()
