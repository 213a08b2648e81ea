"""Files past a limit are refused by a process that has little memory and time to do it in."""

import io
import json
import os
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from harmtrack.inputs import limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPPED_READER = """
import json, pathlib, resource, sys
import openpyxl, psutil, pyarrow.parquet
from harmtrack.inputs import limits
from harmtrack.inputs.config import read_lm_eval_yaml, read_yaml
from harmtrack.inputs.tables import read_table

memory = psutil.Process().memory_info().data + 400 * 2**20
resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
limits.MAX_ROWS = 20_000  # Counting to the real limit takes seconds for each format.
errors = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        read = {".yaml": read_yaml, ".task": read_lm_eval_yaml}.get(path.suffix)
        read(path) if read else read_table(path, ["response"])
    except Exception as error:
        errors[path.name] = repr(error)
print(json.dumps(errors))
"""


def text(make):
    return lambda path: path.write_text(make())


def sparse(size):
    def write(path):
        path.touch()
        os.truncate(path, size)

    return write


def sheet(*chunks, prologue=""):
    """A workbook with a header, and then this XML."""

    def write(path):
        template = io.BytesIO()
        openpyxl.Workbook().save(template)
        part = "xl/worksheets/sheet1.xml"
        with zipfile.ZipFile(template) as old, zipfile.ZipFile(path, "w", 8) as new:
            for name in set(old.namelist()) - {part}:
                new.writestr(name, old.read(name))
            with new.open(part, "w") as xml:
                space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
                start = f'{prologue}<worksheet xmlns="{space}"><sheetData>{row("response")}'
                for chunk in (start, *chunks, "</sheetData></worksheet>"):
                    xml.write(chunk.encode())

    return write


def row(cell):
    return f'<row><c t="inlineStr"><is><t>{cell}</t></is></c></row>'


def parquet(value, rows, **options):
    def write(path):
        column = pa.DictionaryArray.from_arrays(pa.repeat(0, rows), [value])
        pq.write_table(pa.table({"response": column}), path, store_schema=False, **options)

    return write


def listed_parquet(path):
    texts = pa.DictionaryArray.from_arrays(pa.repeat(0, 5000), ["x" * 900_000])
    column = pa.ListArray.from_arrays([0, 5000], texts)
    pq.write_table(pa.table({"response": column}), path, store_schema=False)


def aliases(first, wrap):
    levels = [f"a{n}: &a{n} " + wrap.format(", ".join([f"*a{n - 1}"] * 9)) for n in range(1, 12)]
    return "\n".join([f"a0: &a0 {first}", *levels])


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
CASES = {
    "huge.csv": (sparse(limits.MAX_FILE_BYTES + 1), "1,073,741,824 bytes"),
    "cell.csv": (text(lambda: "response\n" + "x" * 1_000_001), "line 2: more than 1,000,000 char"),
    "line.csv": (text(lambda: "response,b\n" + "," * 30_000_000), "characters in a row"),
    "wide.csv": (text(lambda: "response" + ",b" * 2000), "2,000 columns"),
    "tall.csv": (text(lambda: "response" + "\n" * 30_000_000), "20,000 rows"),
    "deep.json": (text(lambda: "[" * 1_000_000), "nested too deeply"),
    "row.jsonl": (text(lambda: 2 * json.dumps({"a": "x" * 15_000_000})), "characters in a row"),
    "cell.json": (text(lambda: json.dumps([{"response": "x" * 30_000_000}])), "characters of resp"),
    "tall.json": (text(lambda: json.dumps(["a"] * 20_001)), "20,000 rows"),
    "alone.json": (text(lambda: json.dumps({"response": "x" * 30_000_000})), "characters of resp"),
    "within.json": (text(lambda: json.dumps({"rows": [{"response": 1}] * 20_001})), "20,000 rows"),
    "keys.jsonl": (text(lambda: "".join(f'{{"{n}": 1}}\n' for n in range(3000))), "2,000 columns"),
    "packed.xlsx": (sheet("<row>", *["<c/>" * 1_000_000] * 20, "</row>"), "bytes unpacked"),
    "far-row.xlsx": (sheet('<row r="2000000000"><c><v>1</v></c></row>'), "20,000 rows"),
    "far-column.xlsx": (sheet('<row><c r="XFD2"><v>1</v></c></row>'), "2,000 columns"),
    "entities.xlsx": (
        sheet(row("&e10;"), prologue=f'<!DOCTYPE w [<!ENTITY e0 "x">{ENTITIES}]>'),
        "cannot be read as an xlsx workbook",
    ),
    "tall.parquet": (parquet("x", 20_001), "20,000 rows"),
    "repeated.parquet": (parquet("x" * 900_000, 5000, compression="zstd"), "characters unpacked"),
    "packed.parquet": (
        parquet("x" * 900_000, 50, compression="zstd", use_dictionary=False),
        "bytes unpacked",
    ),
    "listed.parquet": (listed_parquet, "bytes unpacked"),
    "huge.yaml": (sparse(limits.MAX_CONFIG_BYTES + 1), "1,048,576 bytes"),
    "deep.yaml": (text(lambda: "[" * 100_000), "32 levels"),
    "deep-by-alias.yaml": (
        text(lambda: "- &a0 x\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(300))),
        "32 levels",
    ),
    "aliases.yaml": (text(lambda: aliases("x", "[{}]")), "line 7: more than 100,000 values"),
    "merges.task": (text(lambda: aliases("{x: 1}", "{{<<: [{}]}}")), "100,000 values"),
    "merges.yaml": (text(lambda: aliases("{x: 1}", "{{<<: [{}]}}")), "100,000 values"),
    "long-alias.yaml": (text(lambda: f"- &a {'x' * 50_000}\n" + "- *a\n" * 9999), "100,000 values"),
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (write, _) in CASES.items():
        write(folder / name)
    # Arrow's own allocator reserves a gigabyte at once, which the cap would count as used.
    env = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}
    command = [sys.executable, "-c", CAPPED_READER, folder]
    return json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("name", CASES)
def test_refused_within_the_caps(errors, name):
    assert errors[name].startswith("HarmtrackError")
    assert name in errors[name]
    assert CASES[name][1] in errors[name]
