"""The most that one roster may be. The workbook reader's process imports this and little else."""

MAX_FILE_MB = 16
MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024
MAX_UNPACKED_MB = 128
MAX_ROWS = 50_000
MAX_HEIGHT = 200_000  # with the empty rows
MAX_ROW_CHARACTERS = 100_000
MAX_COLUMNS = 2_000
WORKBOOK_MEMORY_BYTES = 384 * 1024 * 1024
WORKBOOK_SECONDS = 20

TOO_BIG = (
    "The workbook is too large to read. Copy the class list alone to a new one, or save it as CSV."
)
