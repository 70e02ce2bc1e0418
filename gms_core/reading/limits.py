"""How much is read at once. Reading record by record has only the limits on one record."""

MAX_SYMBOLS = 50_000_000
MAX_RECORDS = 250_000
MAX_BYTES = 300_000_000
MAX_RECORD_BYTES = 100_000_000
MAX_FILES = 10_000  # in one zip file
