"""Writes ROS bags with rosbags. A message is a topic, a time in seconds, a type's name and a dict of its fields."""

import sqlite3
import struct

import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

START = 1_700_000_000 * 10**9
LAYOUTS = ["bag", "bag bz2", "bag lz4", "db3", "db3 file", "db3 message", "mcap", "mcap storage", "mcap message"]
JOINTS = ["waist", "elbow", "grip"]


def nanos(seconds):
    return START + round(seconds * 1e9)


def header(seconds):
    return {"stamp": dict(zip(("sec", "nanosec"), divmod(nanos(seconds), 10**9), strict=True))}


def joints(seconds, position, topic="/joints"):
    fields = {"header": header(seconds), "name": JOINTS[: len(position)], "position": position}
    return topic, seconds, "sensor_msgs/msg/JointState", fields


def compressed(seconds, data, format="jpeg", topic="/top"):
    fields = {"header": header(seconds), "format": format, "data": np.frombuffer(data, np.uint8)}
    return topic, seconds, "sensor_msgs/msg/CompressedImage", fields


def raw(seconds, rows, encoding, size=None, topic="/top", padding=0):
    """`rows` has the bytes of one row of the picture in each item."""
    data = np.pad(np.ascontiguousarray(rows).reshape(len(rows), -1).view(np.uint8), [(0, 0), (0, padding)])
    height, width = size or rows.shape[:2]
    fields = {"height": height, "width": width, "encoding": encoding, "step": data.shape[1], "data": data.ravel()}
    return topic, seconds, "sensor_msgs/msg/Image", {**fields, "is_bigendian": int(rows.dtype.byteorder == ">")}


def typestore(layout="mcap", definitions=None):
    store = get_typestore(Stores.ROS1_NOETIC if layout.startswith("bag") else Stores.ROS2_HUMBLE)
    for name, text in (definitions or {}).items():
        store.register(get_types_from_msg(text, name))
    return store


def built(store, name, fields):
    """The message as rosbags wants it. Fields that are not given are zero or empty."""

    def value(kind, detail, given):
        if kind == Nodetype.NAME:
            return built(store, detail, given or {})
        if kind == Nodetype.BASE:
            return {"string": "", "bool": False}.get(detail[0], 0) if given is None else given
        (item_kind, item), length = detail
        items = [None] * length * (kind == Nodetype.ARRAY) if given is None else given
        if item_kind == Nodetype.NAME or item[0] == "string":
            return [value(item_kind, item, each) for each in items]
        dtype = {"byte": "uint8", "char": "uint8"}.get(item[0], item[0])
        return np.zeros(len(items), dtype) if given is None else np.asarray(given).astype(dtype)

    return store.types[name](*(value(*kind, fields.get(field)) for field, kind in store.fielddefs[name][1]))


def write_bag(folder, messages, layout="mcap", name="take", definitions=None, little_endian=True):
    """Gives the path of the file, or of a ROS 2 bag's folder."""
    store = typestore(layout, definitions)
    container, _, packing = layout.upper().partition(" ")
    if container == "BAG":
        writer = rosbag1.Writer(path := folder / f"{name}.bag")
        writer.chunk_threshold = 1024
        if packing:
            writer.set_compression(writer.CompressionFormat[packing])
    else:
        plugin = rosbag2.StoragePlugin.MCAP if container == "MCAP" else rosbag2.StoragePlugin.SQLITE3
        writer = rosbag2.Writer(path := folder / name, version=9, storage_plugin=plugin)
        if packing:
            writer.set_compression(rosbag2.CompressionMode[packing], rosbag2.CompressionFormat.ZSTD)
    connections = {}
    with writer:
        for topic, seconds, kind, fields in sorted(messages, key=lambda message: message[1]):
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=store)
            message = built(store, kind, fields)
            data = (
                store.serialize_ros1(message, kind)
                if container == "BAG"
                else store.serialize_cdr(message, kind, little_endian=little_endian)
            )
            writer.write(connections[topic], nanos(seconds), data)
    return path


def without_definitions(bag):
    """Makes the .db3 file of a bag like those of ROS 2 Humble and before."""
    database = sqlite3.connect(next(bag.glob("*.db3")))
    database.execute("drop table message_definitions")
    database.close()
    return bag


def write_plain_mcap(path, encoding, schema, messages):
    """An MCAP file with no chunks and one topic, /data. The schema is its name, its encoding and its bytes."""

    def record(opcode, *fields):
        content = b"".join(fields)
        return struct.pack("<BQ", opcode, len(content)) + content

    def counted(value):
        data = value.encode() if isinstance(value, str) else value
        return struct.pack("<I", len(data)) + data

    magic = b"\x89MCAP0\r\n"
    records = [
        record(1, counted(""), counted("")),
        record(3, b"\1\0", *map(counted, schema)),
        record(4, b"\1\0\1\0", counted("/data"), counted(encoding), counted("")),
        *(record(5, struct.pack("<HIQQ", 1, 0, nanos(seconds), 0), data) for seconds, data in messages),
        record(15, bytes(4)),
        record(2, bytes(20)),
    ]
    path.write_bytes(magic + b"".join(records) + magic)
    return path
