"""Large files of made-up documents and measurements, the same on every run."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv
import pyarrow.parquet as pq

_ROWS_AT_ONCE = 20_000
_VOCABULARY = 50_000


def documents(file: Path, size: int) -> None:
    """A text of 60 words and about 300 tokens a row. Words and tokens are as unevenly frequent as a language's."""
    random = np.random.default_rng(0)
    words = pa.array(
        bytes(random.integers(97, 123, length, np.uint8)).decode() for length in random.integers(2, 10, _VOCABULARY)
    )

    def drawn(count: int) -> pa.Array:
        return pa.array((_VOCABULARY ** random.random(count)).astype(np.int32) - 1)

    def row_group(first: int) -> pa.Table:
        lengths = np.clip(random.lognormal(5.4, 0.8, _ROWS_AT_ONCE), 1, 4096).astype(np.int32)
        ends = np.concatenate([[0], np.cumsum(lengths)])
        sentences = pa.ListArray.from_arrays(np.arange(_ROWS_AT_ONCE + 1) * 60, words.take(drawn(_ROWS_AT_ONCE * 60)))
        return pa.table(
            {
                "id": np.arange(first, first + _ROWS_AT_ONCE),
                "score": random.random(_ROWS_AT_ONCE),
                "text": pc.binary_join(sentences, " "),
                "tokens": pa.ListArray.from_arrays(ends, drawn(ends[-1])),
            }
        )

    with pq.ParquetWriter(file, row_group(0).schema) as writer:
        first = 0
        while file.stat().st_size < size:
            writer.write_table(row_group(first))
            first += _ROWS_AT_ONCE


def measurements(file: Path, size: int) -> None:
    """Daily rows of many series: two names, a date, two counts and three decimals."""
    random = np.random.default_rng(0)
    with file.open("wb") as out:
        first = 0
        while out.tell() < size:
            rows = np.arange(first, first + _ROWS_AT_ONCE)
            table = pa.table(
                {
                    "series": pc.binary_join_element_wise("item", pa.array(rows // 2000).cast(pa.string()), "_"),
                    "region": pa.array(["north", "south", "east", "west"]).take(rows // 2000 % 4),
                    "day": pa.array((17_000 + rows % 2000).astype(np.int32), pa.date32()),
                    "sold": random.poisson(20, len(rows)),
                    "stock": random.integers(0, 100_000, len(rows)),
                    "price": random.uniform(1, 100, len(rows)).round(2),
                    "temperature": random.normal(15, 8, len(rows)).round(1),
                    "share": random.random(len(rows)).round(6),
                }
            )
            csv.write_csv(table, out, csv.WriteOptions(include_header=first == 0, quoting_style="none"))
            first += _ROWS_AT_ONCE
