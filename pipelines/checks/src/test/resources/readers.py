"""Reads the files of ReadersIT with Arrow, pandas, polars and DuckDB, and compares each with JSON Lines.

Takes docs/command-line.md, whose calls for CSV it runs as they stand, and prints a line for each reading.
"""

import datetime
import decimal
import json
import re
import sys
import uuid

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet


def plain(value, like, name=""):
    """A reader's value in the form that JSON Lines gives it."""
    if isinstance(value, numpy.ndarray):
        value = value.tolist()
    if value is None or value is pandas.NA or value is pandas.NaT or (isinstance(value, float) and value != value):
        return None
    if isinstance(value, str) and isinstance(like, (list, dict)):
        return json.loads(value, parse_float=decimal.Decimal)
    if isinstance(like, dict):
        entries = value if isinstance(value, dict) else dict(e.values() if isinstance(e, dict) else e for e in value)
        return {key: plain(entry, like.get(key)) for key, entry in entries.items() if key in like or entry is not None}
    if isinstance(value, list):
        return [plain(element, other) for element, other in zip(value, like, strict=True)]
    if isinstance(value, bytes):
        return str(uuid.UUID(bytes=value)) if "-" in like else value.hex()
    if isinstance(value, datetime.datetime):
        expected = datetime.datetime.fromisoformat(like)
        return like if (value.tzinfo is None) == (expected.tzinfo is None) and value == expected else value
    if isinstance(value, datetime.time):
        return value.isoformat("microseconds")
    if isinstance(value, (datetime.date, uuid.UUID)):
        return str(value)
    if isinstance(value, float) and like is not None:
        nearest = numpy.float32 if name == "single" else float
        return like if nearest(value) == nearest(like) else value
    return value


def check(label, rows, table, empty_is_null=False):
    with open(table + ".jsonl", encoding="utf-8", newline="\n") as lines:
        expected = [json.loads(line, parse_float=decimal.Decimal) for line in lines]
    assert len(rows) == len(expected), f"{label}: {len(rows)} rows of {len(expected)}"
    for number, (row, wanted) in enumerate(zip(rows, expected)):
        assert list(row) == list(wanted), f"{label}: the columns are {list(row)}"
        for name, like in wanted.items():
            like = None if empty_is_null and like == "" else like
            assert plain(row[name], like, name) == like, f"{label}, row {number}, {name}: {row[name]!r} for {like!r}"
    print(label)


def rows_of(table):
    if isinstance(table, duckdb.DuckDBPyRelation):
        table = table.to_arrow_table()
    if isinstance(table, pyarrow.Table):
        table.validate(full=True)
        return table.to_pylist()
    return table.to_dicts() if isinstance(table, polars.DataFrame) else table.to_dict("records")


duckdb.sql("SET TimeZone = 'UTC'; SET autoinstall_known_extensions = false")

chunks = pyarrow.parquet.read_metadata("mixed.parquet").row_group(0)
assert {"RLE_DICTIONARY", "DELTA_BINARY_PACKED"} <= set(chunks.column(2).encodings) and chunks.column(2).has_column_index

for path in [f"types-{codec}.parquet" for codec in ["none", "snappy", "gzip", "zstd"]] + ["mixed.parquet"]:
    texts = [field.name for field in pyarrow.parquet.read_schema(path) if field.type in ("string", "binary")]
    for reader, table in {
        "Arrow": pyarrow.parquet.read_table(path),
        "Arrow with dictionaries": pyarrow.parquet.read_table(path, read_dictionary=texts),
        "pandas": pandas.read_parquet(path, to_pandas_kwargs={"integer_object_nulls": True}),
        "pandas with categories": pandas.read_parquet(path, read_dictionary=texts, to_pandas_kwargs={"integer_object_nulls": True}),
        "polars": polars.read_parquet(path),
        "polars with categories": polars.scan_parquet(path).cast({polars.String: polars.Categorical}).collect(),
        "DuckDB": duckdb.read_parquet(path),
    }.items():
        check(f"{reader}: {path}", rows_of(table), re.split("[-.]", path)[0])

encodings = pyarrow.parquet.read_metadata("near.parquet").row_group(0)
assert all("DELTA_BINARY_PACKED" in encodings.column(i).encodings for i in range(encodings.num_columns))
for reader, table in {
    "Arrow": pyarrow.parquet.read_table("near.parquet"),
    "pandas": pandas.read_parquet("near.parquet", to_pandas_kwargs={"integer_object_nulls": True}),
    "polars": polars.read_parquet("near.parquet"),
    "DuckDB": duckdb.read_parquet("near.parquet"),
}.items():
    check(f"{reader}: near.parquet", rows_of(table), "near")

for name in ["types", "mixed"]:
    path = name + ".arrow"
    for reader, table in {
        "Arrow": pyarrow.ipc.open_file(path).read_all(),
        "pandas": pandas.read_feather(path, dtype_backend="pyarrow"),
        "polars": polars.read_ipc(path),
    }.items():
        check(f"{reader}: {path}", rows_of(table), name)
    path = name + ".arrows"
    for reader, table in {
        "Arrow": pyarrow.ipc.open_stream(path).read_all(),
        "pandas": pyarrow.ipc.open_stream(path).read_pandas(integer_object_nulls=True),
        "polars": polars.read_ipc_stream(path),
        "DuckDB": duckdb.from_arrow(pyarrow.ipc.open_stream(path)),
    }.items():
        check(f"{reader}: {path}", rows_of(table), name)

assert pyarrow.ipc.open_file("mixed.arrow").num_record_batches > 1

check("polars: texts.avro", rows_of(polars.read_avro("texts.avro")), "texts")

for reader, table in {
    "Arrow": pyarrow.json.read_json("texts.jsonl"),
    "pandas": pandas.read_json("texts.jsonl", lines=True, dtype=False),
    "polars": polars.read_ndjson("texts.jsonl"),
    "DuckDB": duckdb.read_json("texts.jsonl"),
}.items():
    check(f"{reader}: texts.jsonl", rows_of(table), "texts")

with open(sys.argv[1], encoding="utf-8") as manual:
    documented = re.findall(r"^\| (Arrow|pandas|polars|DuckDB) \| `(.*)` \|", manual.read(), re.MULTILINE)

for extension, sep in {"csv": ",", "tsv": "\t"}.items():
    for table in ["quotes", "blanks"]:
        path = f"{table}.{extension}"
        for reader, read in {
            "Arrow": pyarrow.csv.read_csv(path, parse_options=pyarrow.csv.ParseOptions(delimiter=sep)),
            "pandas": pandas.read_csv(path, sep=sep),
            "polars": polars.read_csv(path, separator=sep),
            "DuckDB": duckdb.read_csv(path, header=True),
        }.items():
            check(f"{reader} by default: {path}", rows_of(read), table)
    path = f"texts.{extension}"
    for reader, call in documented:
        check(f"{reader} as documented: {path}", rows_of(eval(call)), "texts", empty_is_null=reader == "pandas")
