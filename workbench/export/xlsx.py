"""The table as an Excel workbook. Text is stored as text, so no cell is ever a formula.

The parts are written here because openpyxl is several times too slow for a large lexicon.
"""

import re
import zipfile
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import IO

from workbench.errors import WorkbenchError
from workbench.export.entry import Lexicon
from workbench.export.markup import XML_DECLARATION, escape
from workbench.export.table import COLUMNS, rows
from workbench.keys import VERDICTS
from workbench.spreadsheet import Cell, guard

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767
WIDTHS = {"headword": 16, "item": 26, "label": 32, "example": 70, "source": 24, "note": 30}

OFFICE = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{OFFICE}/spreadsheetml/2006/main"'
LINKS = f"{OFFICE}/officeDocument/2006/relationships"
TYPES = "application/vnd.openxmlformats-"
# The numbers of the styles after the plain one.
HEADING, PERCENT, QUOTED = 1, 2, 3
STYLES = f"""<styleSheet {MAIN}>
<fonts><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf/><xf fontId="1" applyFont="1"/><xf numFmtId="10" applyNumberFormat="1"/>
<xf quotePrefix="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""
PARTS = {"worksheet": "sheet.xml", "styles": "styles.xml", "sharedStrings": "sharedStrings.xml"}
# Excel would read these as the codes of characters.
_LIKE_A_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def write(lexicon: Lexicon, stream: IO[bytes]) -> None:
    table = [COLUMNS, *rows(lexicon)]
    if len(table) > MOST_ROWS:
        raise WorkbenchError("The lexicon has more rows than Excel allows: export it as CSV.")
    strings: dict[str, int] = {}
    parts = {**_frame(), "xl/sheet.xml": "".join(_sheet(table, strings))}
    parts["xl/sharedStrings.xml"] = f"<sst {MAIN}>{''.join(map(_string, strings))}</sst>"
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            # A ZipInfo has a fixed date, so the same lexicon gives the same bytes.
            archive.writestr(
                zipfile.ZipInfo(name), XML_DECLARATION + content, zipfile.ZIP_DEFLATED, 1
            )


def _frame() -> dict[str, str]:
    overrides = "".join(
        f'<Override PartName="/xl/{file}" '
        f'ContentType="{TYPES}officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, file in {"sheet.main": "workbook.xml", **PARTS}.items()
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{TYPES}package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _relationships({"officeDocument": "xl/workbook.xml"}),
        "xl/_rels/workbook.xml.rels": _relationships(PARTS),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}"><bookViews><workbookView/>'
        '</bookViews><sheets><sheet name="Lexicon" sheetId="1" r:id="worksheet"/></sheets>'
        "</workbook>",
        "xl/styles.xml": STYLES,
    }


def _relationships(targets: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{file}"/>'
        for kind, file in targets.items()
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{links}</Relationships>'


def _sheet(table: list[Sequence[Cell]], strings: dict[str, int]) -> Iterator[str]:
    extent = f"A1:{ascii_uppercase[len(COLUMNS) - 1]}{len(table)}"
    widths = "".join(
        f'<col min="{n}" max="{n}" width="{WIDTHS.get(name, 12)}" customWidth="1"/>'
        for n, name in enumerate(COLUMNS, 1)
    )
    yield (
        f'<worksheet {MAIN}><dimension ref="{extent}"/><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{widths}</cols><sheetData>"
    )
    written: dict[str, str] = {}
    for number, row in enumerate(table, 1):
        cells = []
        for letter, cell in zip(ascii_uppercase, row, strict=False):
            if cell is None or cell == "":
                continue
            if not isinstance(cell, str):
                rest = f's="{PERCENT * isinstance(cell, float)}"><v>{cell}</v></c>'
            elif not (rest := written.get(cell, "")):
                style = HEADING if number == 1 else QUOTED * (guard(cell) != cell)
                rest = f's="{style}" t="s"><v>{strings.setdefault(cell, len(strings))}</v></c>'
                written[cell] = rest if number > 1 else ""
            cells.append(f'<c r="{letter}{number}" {rest}')
        yield f'<row r="{number}">{"".join(cells)}</row>'
    column = ascii_uppercase[COLUMNS.index("verdict")]
    verdicts = ",".join(dict.fromkeys(verdict for each in VERDICTS.values() for verdict in each))
    yield (
        f'</sheetData><autoFilter ref="{extent}"/><dataValidations>'
        f'<dataValidation type="list" allowBlank="1" sqref="{column}2:{column}{MOST_ROWS}">'
        f'<formula1>"{verdicts}"</formula1></dataValidation></dataValidations></worksheet>'
    )


def _string(text: str) -> str:
    # `import` takes the apostrophe off text that looks guarded, so such text needs another.
    text = guard(text) if text.startswith("'") else text
    if len(text) > LONGEST_CELL // 2:  # Excel counts UTF-16 units.
        text = text.encode("utf-16-le")[: 2 * LONGEST_CELL].decode("utf-16-le", "ignore")
    return f'<si><t xml:space="preserve">{escape(_LIKE_A_CODE.sub("_x005F_", text))}</t></si>'
