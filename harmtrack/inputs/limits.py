"""Every limit on input. Each is far above real use, and exists so that a mistake fails fast."""

from harmtrack.errors import HarmtrackError

#: Responses in one evaluation, generated or imported.
MAX_REQUESTS = 1_000_000
#: Framings in an imported table. Each becomes an MLflow run, and every pair of them is tested.
MAX_FRAMINGS = 100
#: Models in one import. Each becomes an evaluation.
MAX_MODELS = 1_000

#: The size of a table on disk, and of the text in it once it is unpacked.
MAX_FILE_BYTES = 2**30
#: Empty rows count too, so this is above the 1,048,576 rows that a spreadsheet can hold.
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELL_CHARACTERS = 1_000_000
#: The length of one line of CSV, or of one record of JSON Lines.
MAX_ROW_CHARACTERS = 10_000_000
#: How many rows may stand above a table's header.
MAX_TITLE_ROWS = 50

MAX_CONFIG_BYTES = 2**20
MAX_YAML_DEPTH = 32
#: The number of values in a config, once every YAML alias is expanded.
MAX_YAML_VALUES = 100_000


def exceeded(where: object, limit: int, what: str, fix: str) -> HarmtrackError:
    return HarmtrackError(f"{where}: more than {limit:,} {what}, which is the limit. {fix}")


def check_rows(path: object, count: int) -> None:
    if count > MAX_ROWS:
        raise exceeded(path, MAX_ROWS, "rows", "Split it.")


def check_columns(path: object, count: int) -> None:
    if count > MAX_COLUMNS:
        raise exceeded(path, MAX_COLUMNS, "columns", "Delete the unused ones.")


def row_too_long(where: object) -> HarmtrackError:
    return exceeded(where, MAX_ROW_CHARACTERS, "characters in a row", "Shorten it.")


def check_unpacked(path: object, packed: int, unpacked: int) -> None:
    if unpacked > (limit := min(unpacked_allowance(packed), MAX_FILE_BYTES)):
        what = f"bytes unpacked from {packed:,}"
        raise exceeded(path, limit, what, "If the file is sound, save it as CSV or JSON.")


def unpacked_allowance(packed_bytes: int) -> int:
    """The most that a compressed file may unpack to. Real files grow 3 to 30 times."""
    return 16 * 2**20 + 200 * packed_bytes
