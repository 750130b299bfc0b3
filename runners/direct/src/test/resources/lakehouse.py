"""Reads what Rowmill wrote with Arrow, PyIceberg or delta-rs, and compares it with plain Parquet."""

import datetime
import os
import sys

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.parquet as pq

DAY = datetime.date(2024, 1, 3)


def rows(table, key="id"):
    return sorted(table.to_pylist(), key=lambda row: row[key])


def assert_same(found, plain):
    assert found.num_rows == plain.num_rows > 0, (found.num_rows, plain.num_rows)
    for one, other in zip(rows(found.select(plain.column_names)), rows(plain)):
        assert one == other, {name: (one[name], other[name]) for name in one if one[name] != other[name]}


def changed(plain, schema):
    """A row to append, and then two to merge: one that exists, and one that does not."""
    first = rows(plain)[0]
    made = [[dict(first, id=-1)], [dict(first, count=-7), dict(first, id=-2, count=-7)]]
    return [pa.Table.from_pylist(some, schema=schema) for some in made]


def assert_changed(found, plain):
    assert found.num_rows == plain.num_rows + 2
    assert sorted(found.filter(pc.field("count") == -7)["id"].to_pylist()) == [-2, 0]


def arrow(plain, folder, *columns):
    keys = ds.HivePartitioning(pa.schema([plain.schema.field(name) for name in columns]))
    found = ds.dataset(folder, partitioning=keys).to_table()
    # Arrow unescapes a name before it looks for Hive's null, so no spelling gives it that text.
    lost = plain.filter(pc.field("name") == "__HIVE_DEFAULT_PARTITION__")["id"]
    kept = ~pc.field("id").isin(lost)
    assert_same(found.filter(kept), plain.filter(kept))


def iceberg(plain, location):
    from pyiceberg.table import StaticTable

    assert_same(StaticTable.from_metadata(location).scan().to_arrow(), plain)


def iceberg_catalog(plain, uri, name):
    from pyiceberg.catalog.rest import RestCatalog

    table = RestCatalog("test", uri=uri).load_table(name)
    assert table.format_version == 2
    assert_same(table.scan().to_arrow(), plain)
    for condition, kept in [(f"day = '{DAY}'", pc.field("day") == DAY), ("id < 10", pc.field("id") < 10)]:
        scan = table.scan(row_filter=condition)
        assert_same(scan.to_arrow(), plain.filter(kept))
        print(condition, "reads", len(scan.plan_files()), "of", len(table.scan().plan_files()))
    appended, merged = changed(plain, table.schema().as_arrow())
    table.append(appended)
    table.upsert(merged, join_cols=["id"])
    assert_changed(table.scan().to_arrow(), plain)


def iceberg_on_s3(plain, uri, name):
    from pyiceberg.catalog.rest import RestCatalog

    store = {
        "s3.endpoint": os.environ["AWS_ENDPOINT_URL"],
        "s3.region": os.environ["AWS_REGION"],
        "s3.access-key-id": os.environ["AWS_ACCESS_KEY_ID"],
        "s3.secret-access-key": os.environ["AWS_SECRET_ACCESS_KEY"],
    }
    assert_same(RestCatalog("test", uri=uri, **store).load_table(name).scan().to_arrow(), plain)


def delta(plain, location):
    from deltalake import DeltaTable

    assert_same(DeltaTable(location).to_pyarrow_table(), plain)


def delta_changes(plain, location):
    from deltalake import DeltaTable, write_deltalake

    dataset = DeltaTable(location).to_pyarrow_dataset()
    for condition, kept in [(f"day = '{DAY}'", pc.field("day") == DAY), ("id < 10", pc.field("id") < 10)]:
        assert_same(dataset.to_table(filter=kept), plain.filter(kept))
        print(condition, "reads", len(list(dataset.get_fragments(kept))), "of", len(dataset.files))
    appended, merged = changed(plain, dataset.schema)
    write_deltalake(location, appended, mode="append")
    merge = DeltaTable(location).merge(merged, "s.id = t.id", source_alias="s", target_alias="t")
    merge.when_matched_update_all().when_not_matched_insert_all().execute()
    assert_changed(DeltaTable(location).to_pyarrow_table(), plain)


if __name__ == "__main__":
    globals()[sys.argv[1]](pq.read_table(sys.argv[2]), *sys.argv[3:])
    print("same", flush=True)
    # Arrow's threads may still hold files that delta-rs opened in Python, and abort an interpreter that shuts down.
    os._exit(0)
