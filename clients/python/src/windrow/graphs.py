"""Converts a batch of a `temporal` version into one graph, in which each sample is a separate subgraph."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from windrow._buffers import Bytes
from windrow._frameworks import Framework
from windrow._http import Reply
from windrow._protocols import VersionLike
from windrow._tensors import Batch, to_numbers, to_values

if TYPE_CHECKING:
    from torch_geometric.data import HeteroData

Links = Mapping[str, tuple[str, str]]

MERGED = ("neighborhoods", "events", "timeline")
"""The parts of a batch that hold the rows of all samples together."""


def links_of(version: VersionLike) -> Links | None:
    """Maps each link to its source and target tables. Returns None if the samples are not temporal."""
    if version.kind == "mixture":
        return links_of(version.client.version(version.spec["parts"][0]["version"]))
    if version.kind != "temporal":
        return None
    return {name: (link["from"], link["to"]) for name, link in version.spec["links"].items()}


def to_graph_batch(reply: Reply, links: Links, framework: Framework) -> Batch:
    table = reply.table()
    batch: Batch = {}
    for name, chunks in zip(table.column_names, table.columns, strict=True):
        column = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
        if name == "neighborhoods":
            batch[name] = {
                each: _graph(graph, links, reply.body, framework) for each, graph in _members(column).items()
            }
        elif name == "events":
            batch[name] = {each: _Lists(rows, reply.body).rows(framework) for each, rows in _members(column).items()}
        elif name == "timeline":
            batch[name] = _Lists(column, reply.body).rows(framework)
        else:
            batch[name] = _column(name, column, reply.body, framework)
    return batch


def _members(struct: pa.Array) -> dict[str, pa.Array]:
    return dict(zip([member.name for member in struct.type], struct.flatten(), strict=True))


def _column(name: str, array: pa.Array, body: Bytes, framework: Framework) -> Any:
    kind = array.type
    if pa.types.is_struct(kind):
        return {member: _column(member, values, body, framework) for member, values in _members(array).items()}
    if pa.types.is_timestamp(kind) or pa.types.is_date32(kind):
        return _column(name, array.view(pa.int64() if pa.types.is_timestamp(kind) else pa.int32()), body, framework)
    is_whole = pa.types.is_integer(kind) or pa.types.is_boolean(kind)
    if pa.types.is_decimal(kind) or (is_whole and array.null_count):
        array = array.cast(pa.float64(), safe=False)
    return to_values(name, array, body, framework)


class _Lists:
    """A list of structs for each sample. It avoids pyarrow's compute functions, which are slow to call."""

    def __init__(self, lists: pa.Array, body: Bytes) -> None:
        offsets = to_numbers("offsets", lists.offsets, body).astype(np.int64)
        self.body = body
        self.items = lists.values[offsets[0] : offsets[-1]]
        self.firsts = offsets[:-1] - offsets[0]
        self.lengths = offsets[1:] - offsets[:-1]

    def rows(self, framework: Framework) -> dict[str, Any]:
        """Concatenates the rows of all samples, and adds `_sample`, each row's sample's position in the batch."""
        samples = np.arange(len(self.lengths)).repeat(self.lengths)
        return {**_column("", self.items, self.body, framework), "_sample": framework.array(samples)}

    def pairs(self, source: "_Lists", target: "_Lists") -> NDArray[np.int64]:
        """Takes edges, and numbers their ends among the nodes of all samples."""
        pairs = np.array([source.firsts, target.firsts]).repeat(self.lengths, axis=1)
        for ends, within_sample in zip(pairs, self.items.flatten(), strict=True):
            ends += to_numbers("edges", within_sample, self.body)
        return pairs


def _graph(graph: pa.Array, links: Links, body: Bytes, framework: Framework) -> dict[str, Any]:
    parts = _members(graph)
    nodes = {table: _Lists(lists, body) for table, lists in _members(parts["nodes"]).items()}
    edges = {
        link: framework.array(_Lists(lists, body).pairs(*(nodes[table] for table in links[link])))
        for link, lists in (_members(parts["edges"]) if "edges" in parts else {}).items()
    }
    return {
        "nodes": {table: lists.rows(framework) for table, lists in nodes.items()},
        "edges": edges,
        "links": {link: links[link] for link in edges},
    }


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
