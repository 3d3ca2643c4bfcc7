"""A table that a test imports files into, and reads back."""

import itertools
import warnings

import numpy as np
import pytest

import windrow

NAMES = itertools.count()


class Table:
    def __init__(self, client):
        self.client, self.name, self.warned = client, f"formats.t{next(NAMES)}", ""

    def take(self, source, mode="create", **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            rows = self.client.import_table(source, self.name, mode=mode, options=options)["rows"]
        self.warned = " ".join(str(each.message) for each in caught)
        return rows

    def refusal(self, source, mode="create", **options):
        with pytest.raises(windrow.WindrowError) as refused:
            self.take(source, mode, **options)
        assert refused.value.code != "INTERNAL"
        return refused.value.detail

    def pin(self, **spec):
        name = f"d{next(NAMES)}"
        self.client.create_dataset(name, "windows", {"query": {"table": self.name}, **spec})
        return self.client.pin(name)

    def align(self, columns, **fields):
        """The rows of a table of streams, by default at 10 in a second."""
        return self.read(align={**({} if "clock" in fields else {"fps": 10}), "columns": columns, **fields})

    def topics(self):
        return {topic["topic"]: topic for topic in self.client.streams(self.name)["topics"]}

    def read(self, **spec):
        version = self.pin(**spec)
        batch = version.batch(range(len(version)))
        columns = {name: batch[name].combine_chunks() for name in batch.column_names}
        return {
            name: column.to_numpy_ndarray()[:, 0]
            if hasattr(column, "to_numpy_ndarray")
            else np.array(column.to_pylist()).reshape(-1)
            for name, column in columns.items()
        }

    def expect(self, episodes):
        served = self.read()
        lengths = [len(episode["action"]) for episode in episodes]
        assert served["episode_index"].tolist() == np.repeat(range(len(lengths)), lengths).tolist()
        assert served["frame_index"].tolist() == [frame for length in lengths for frame in range(length)]
        assert served["index"].tolist() == list(range(sum(lengths)))
        for name in episodes[0]:
            wanted = np.concatenate([episode[name] for episode in episodes])
            np.testing.assert_array_equal(served[name.replace("/", ".")], wanted, name)
        return served
