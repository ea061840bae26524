"""Write synthetic Parquet files with what DuckDB does not write: many pages of version 2, checksums, rarer types.

Usage: python write.py FOLDER ROWS. It needs pyarrow. The tests have DuckDB read the files.
"""

import random
import sys
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

random.seed(1)
folder, rows = sys.argv[1], int(sys.argv[2])


def column(kind, draw):
    return pa.array(
        [None if random.random() < 0.2 else draw() for _ in range(rows)], kind
    )


def moment():
    return datetime(1950, 1, 1, tzinfo=timezone.utc) + timedelta(
        milliseconds=random.randrange(3 * 10**12)
    )


table = pa.table(
    {
        "id": pa.array(range(rows)),
        "truth": column(pa.bool_(), lambda: random.random() < 0.5),
        "whole": column(pa.int32(), lambda: random.randrange(-(2**31), 2**31)),
        "large": column(pa.int64(), lambda: random.randrange(-(2**63), 2**63)),
        "half": column(pa.float16(), lambda: random.randrange(-2000, 2000) / 8),
        "real": column(pa.float64(), random.random),
        "money": column(
            pa.decimal128(9, 2),
            lambda: Decimal(random.randrange(-(10**8), 10**8)) / 100,
        ),
        "text": column(pa.string(), lambda: "prefix é" + "x" * random.randrange(1, 9)),
        "word": column(pa.string(), lambda: random.choice(["yes", "no", "非常满意"])),
        "moment": column(pa.timestamp("ms", "UTC"), moment),
        "empty": pa.array([None] * rows, pa.int64()),
    }
)
table = table.cast(table.schema.set(0, pa.field("id", pa.int64(), nullable=False)))
small = {
    "data_page_size": 1,
    "write_batch_size": 2 + rows // 7,
    "row_group_size": 1 + rows // 2,
}
small |= {"store_schema": False, "write_statistics": False}
delta, split = "DELTA_BINARY_PACKED", "BYTE_STREAM_SPLIT"
encodings = {"id": delta, "whole": delta, "large": delta, "empty": delta, "real": split}
encodings |= {"text": "DELTA_BYTE_ARRAY", "word": "DELTA_LENGTH_BYTE_ARRAY"}
pq.write_table(table, f"{folder}/pages.parquet", write_page_checksum=True, **small)
pq.write_table(
    table,
    f"{folder}/pages-v2.parquet",
    data_page_version="2.0",
    compression="zstd",
    use_dictionary=False,
    column_encoding=encodings,
    **small,
)
