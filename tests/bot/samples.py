"""Entry lists that several test modules use."""

import io
import zipfile

import openpyxl

ROSTER = "name,email,team\nIda,ida@example.org,Owls\nMax,,Bats\nZed,,bats\nUna,,Owls\n가람,,\n"


SIX = "Ida\nMax\nZed\nUna\nBo\nCy"


SHEET = "Name,Born,Country,Elo\nIda,1990-04-01,FIN,1200\nMax,1988-11-23,IRL,2150\nZed,,FIN,"


def workbook(cells, edit=lambda xml: xml):
    book = openpyxl.Workbook()  # whose first sheet stays empty
    hidden = book.create_sheet()
    hidden["A1"], hidden.sheet_state = "Not these", "hidden"
    sheet = book.create_sheet()
    for place, value in cells.items():
        sheet[place] = value
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if "sheet3" in name else old.read(name))
    return edited.getvalue()


def mentions(ids, between=" "):
    return between.join(f"<@{id_}>" for id_ in ids)
