"""Converts a batch of a `temporal` version into one graph, in which each sample is a separate subgraph."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from windrow._buffers import Bytes
from windrow._frameworks import Framework, Torch
from windrow._http import Reply
from windrow._protocols import VersionLike
from windrow._tensors import Batch, is_number, to_numbers, to_values

if TYPE_CHECKING:
    from torch_geometric.data import HeteroData

Links = Mapping[str, tuple[str, str]]
_Cut = Callable[[int, int], Any]
"""Gives a column's values from one row up to another."""

MERGED = ("neighborhoods", "events", "timeline")
"""The parts of a batch that hold the rows of all samples together."""


def links_of(version: VersionLike) -> Links | None:
    """Maps each link to its source and target tables. Returns None if the samples are not temporal."""
    if version.kind == "mixture":
        return links_of(version.client.version(version.spec["parts"][0]["version"]))
    if version.kind != "temporal":
        return None
    return {name: (link["from"], link["to"]) for name, link in version.spec["links"].items()}


class GraphBatches:
    """The steps of one response. Taking its Arrow columns apart is slow, so that is done once for all of them."""

    def __init__(self, table: pa.Table, body: Bytes, links: Links, framework: Framework) -> None:
        self._table = table
        self._body = body
        self._links = links
        self._framework = framework
        self._whole: _Cut | None = None

    def of(self, start: int, end: int) -> Batch:
        """The batch of the samples from `start` up to `end`."""
        if self._whole is None:
            columns = zip(self._table.column_names, self._table.columns, strict=True)
            self._whole = _together({name: self._part(name, chunks) for name, chunks in columns})
        return dict(self._whole(start, end))

    def _part(self, name: str, chunks: pa.ChunkedArray) -> _Cut:
        column = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
        if name == "neighborhoods":
            return _together({each: self._graph(graph) for each, graph in _members(column).items()})
        if name == "events":
            return _together({each: self._rows(_Lists(rows, self._body)) for each, rows in _members(column).items()})
        return self._rows(_Lists(column, self._body)) if name == "timeline" else self._column(name, column)

    def _column(self, name: str, array: pa.Array) -> _Cut:
        kind, body, framework = array.type, self._body, self._framework
        if pa.types.is_struct(kind):
            return _together({member: self._column(member, values) for member, values in _members(array).items()})
        if pa.types.is_timestamp(kind) or pa.types.is_date32(kind):
            return self._column(name, array.view(pa.int64() if pa.types.is_timestamp(kind) else pa.int32()))
        if is_number(kind) and not array.null_count:
            numbers = to_numbers(name, array, body)
            return lambda start, end: framework.array(numbers[start:end])
        return lambda start, end: to_values(name, _with_floats_if_needed(array[start:end]), body, framework)

    def _rows(self, lists: "_Lists") -> _Cut:
        """Concatenates the rows of the samples, and adds `_sample`, each row's sample's position in the batch."""
        items, array = self._column("", lists.items), self._framework.array
        return lambda start, end: {
            **items(lists.offsets[start], lists.offsets[end]),
            "_sample": array(np.arange(end - start).repeat(lists.lengths[start:end])),
        }

    def _edges(self, edges: "_Lists", source: "_Lists", target: "_Lists") -> _Cut:
        """Numbers the ends of the edges among the nodes of all samples."""
        within_sample = [to_numbers("edges", ends, self._body) for ends in edges.items.flatten()]
        firsts, array = np.array([source.offsets, target.offsets]), self._framework.array

        def cut(start: int, end: int) -> Any:
            pairs = (firsts[:, start:end] - firsts[:, start, None]).repeat(edges.lengths[start:end], axis=1)
            for ends, own in zip(pairs, within_sample, strict=True):
                ends += own[edges.offsets[start] : edges.offsets[end]]
            return array(pairs)

        return cut

    def _graph(self, graph: pa.Array) -> _Cut:
        parts = _members(graph)
        nodes = {table: _Lists(lists, self._body) for table, lists in _members(parts["nodes"]).items()}
        edges = {
            link: self._edges(_Lists(lists, self._body), *(nodes[table] for table in self._links[link]))
            for link, lists in (_members(parts["edges"]) if "edges" in parts else {}).items()
        }
        links = {link: self._links[link] for link in edges}
        rows = {table: self._rows(lists) for table, lists in nodes.items()}
        return _together({"nodes": _together(rows), "edges": _together(edges), "links": lambda *_: dict(links)})


class _Lists:
    """A list of structs for each sample. It avoids pyarrow's compute functions, which are slow to call."""

    def __init__(self, lists: pa.Array, body: Bytes) -> None:
        self.items = lists.values
        self.offsets = to_numbers("offsets", lists.offsets, body).astype(np.int64)
        self.lengths = self.offsets[1:] - self.offsets[:-1]


def _together(parts: Mapping[str, _Cut]) -> _Cut:
    return lambda start, end: {name: cut(start, end) for name, cut in parts.items()}


def _members(struct: pa.Array) -> dict[str, pa.Array]:
    return dict(zip([member.name for member in struct.type], struct.flatten(), strict=True))


def _with_floats_if_needed(array: pa.Array) -> pa.Array:
    is_whole = pa.types.is_integer(array.type) or pa.types.is_boolean(array.type)
    needs_floats = pa.types.is_decimal(array.type) or (is_whole and array.null_count)
    return array.cast(pa.float64(), safe=False) if needs_floats else array


def to_graph_batch(reply: Reply, links: Links, framework: Framework | None = None) -> Batch:
    """All samples of a response as one batch, by default of PyTorch tensors."""
    table = reply.table()
    return GraphBatches(table, reply.body, links, framework or Torch()).of(0, len(table))


def hetero_data(batch: Mapping[str, Any], neighborhood: str | None = None) -> "HeteroData":
    """Converts a loader's batch for PyTorch Geometric. Each link is also added in reverse, as `rev_<link>`.

    Each table becomes a node type with the table's columns, plus `batch`, which says which sample each node belongs
    to. The samples' own entities are the nodes whose `hop` is 0, in sample order.
    """
    from torch_geometric.data import HeteroData

    graphs = batch.get("neighborhoods", {})
    name = next(iter(graphs)) if neighborhood is None and len(graphs) == 1 else neighborhood
    if name not in graphs:
        raise ValueError(f"neighborhood is {neighborhood!r}, and the batch has {list(graphs)}. Name one of those.")
    graph = graphs[name]
    data = HeteroData()
    for table, columns in graph["nodes"].items():
        data[table].update({"batch" if column == "_sample" else column: values for column, values in columns.items()})
        data[table].num_nodes = len(columns["_sample"])
    for link, (source, target) in graph["links"].items():
        data[source, link, target].edge_index = graph["edges"][link]
        data[target, f"rev_{link}", source].edge_index = graph["edges"][link].flip(0)
    return data
