"""Synthetic sheets to give back, and ways to look at what comes."""

import base64
import datetime
import io
import shutil
import subprocess
import zipfile

import numpy as np
import xlsxwriter
from python_calamine import CalamineWorkbook

from lexiscope.engine.corpus.reading import Reading, Upload, read_corpus
from lexiscope.engine.sheets.own_file import write_own_file

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
DAY = datetime.date(2024, 1, 31)


def read(name, data, **options):
    return read_corpus([Upload(name, data)], Reading(**options))


def first_words(corpus):
    """Columns that show which text they belong to."""
    words = [text.split()[0] for text in corpus.texts.to_pylist()]
    return {"theme": words, "score": np.full(len(corpus), 0.5)}


def given_back(corpus, suffix, columns=None):
    file = io.BytesIO()
    notes = write_own_file(corpus, columns or first_words(corpus), suffix, file)
    return file.getvalue(), notes


def made(fill):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        fill(book, book.add_worksheet("Data"))
    return file.getvalue()


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def values(data, sheet=0):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = book.get_sheet_by_name(book.sheet_names[sheet], load_merged_cells=False)
    return found.to_python(skip_empty_area=False)


def analysts_workbook():
    """An Excel table under a title, with formats, formulas, a comment, a chart and a picture."""

    def fill(book, sheet):
        def style(code):
            return book.add_format({"num_format": code})

        sheet.merge_range("A1:H1", "Complaints, January", book.add_format({"font_size": 18}))
        header = book.add_format({"bold": True, "bg_color": "#FFDD88"})
        names = ["zip", "text", "day", "cost", "double"]
        columns = [{"header": name, "header_format": header} for name in names]
        sheet.add_table("A3:E7", {"name": "Complaints", "columns": columns})
        for row, text, cost in [(3, "late parcel", 12.5), (5, "", "n/a"), (6, "rude staff", 3)]:
            sheet.write(row, 0, 501, style("00000"))
            sheet.write(row, 1, text)
            sheet.write(row, 2, DAY, style("d/m/yy"))
            sheet.write(row, 3, cost, style("$0.00"))
            sheet.write_formula(row, 4, f"=A{row + 1}*2", None, 1002)
        sheet.write_comment("B4", "Rang back")
        sheet.insert_image("K1", "logo.png", {"image_data": io.BytesIO(PIXEL)})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Data!$D$4:$D$7"})
        sheet.insert_chart("A12", chart)
        other = book.add_worksheet("Last year")
        other.write_column("A1", ["text", "old"])
        other.write("B1", "sum")
        other.write_formula("B2", "=SUM(Data!D4:D7)", None, 15.5)

    return made(fill)


def converted(path, kind):
    """Open a file in LibreOffice and save it as `kind`, in the folder that is returned."""
    folder = path.parent / f"{path.stem}-converted"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    program = shutil.which("soffice")
    assert program, "This test needs LibreOffice."
    command = [program, profile, "--headless", "--convert-to", kind, "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return folder
