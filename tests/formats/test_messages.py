"""Messages decode to the values that rosbags, protobuf and json were given."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from bag_files import LAYOUTS, joints, typestore, without_definitions, write_bag, write_plain_mcap
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from rosbags.interfaces import Nodetype

import windrow

NUMBERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"]
BUILT_IN = Path(__file__).parents[2] / "backend/engine/src/main/resources/io/windrow/engine/streams"
GRIP = {
    "lab_msgs/msg/Grip": "# Kraft in Newton\nuint8 OPEN=1\nFinger[2] fingers\n",
    "lab_msgs/msg/Finger": "float32 force",
}


def random_value(rng, store, kind, detail):
    if kind == Nodetype.NAME:
        return {field: random_value(rng, store, *each) for field, each in store.fielddefs[detail][1]}
    if kind != Nodetype.BASE:
        return [random_value(rng, store, *detail[0]) for _ in range(detail[1] if kind == Nodetype.ARRAY else 2)]
    if detail[0] in ("string", "bool"):
        return "ü" * rng.randrange(4) if detail[0] == "string" else rng.random() < 0.5
    if detail[0] not in NUMBERS[:8]:
        return rng.randrange(100) if detail[0] in ("byte", "char") else rng.randrange(-999, 999) / 8
    limits = np.iinfo(detail[0])
    return rng.randint(max(limits.min, -(2**53)), min(limits.max, 2**53))


def numbers_in(value):
    if isinstance(value, dict | list):
        return [
            number for each in (value.values() if isinstance(value, dict) else value) for number in numbers_in(each)
        ]
    return [] if isinstance(value, str | bool) else [value]


def expect_numbers(table, messages):
    """Checks each field with numbers. Each topic has one message, at time 0."""
    fields = [(topic, *field) for topic, _, _, values in messages for field in values.items() if numbers_in(field[1])]
    sources = [{"topic": topic, "field": field} for topic, field, _ in fields]
    served = table.align({"all": sources}, dtype="float64")["all"]
    assert served.tolist() == [[number for _, _, value in fields for number in numbers_in(value)]]


@pytest.mark.parametrize(("layout", "little_endian"), [("bag", True), ("mcap", True), ("db3", False)])
def test_random_types_of_a_teams_own(table, folder, layout, little_endian):
    rng = random.Random(layout)
    definitions = {}
    for number in range(24):
        inner = [name.split("/")[-1] for name in list(definitions)[:6]]
        kinds = [rng.choice([*NUMBERS, "string", "bool", *inner]) + rng.choice(["", "", "[]", "[3]"]) for _ in range(4)]
        definitions[f"lab_msgs/msg/T{number}"] = "".join(f"{kind} f{at}\n" for at, kind in enumerate(kinds))
    store = typestore(layout, definitions)
    messages = [(f"/{name[13:]}", 0, name, random_value(rng, store, Nodetype.NAME, name)) for name in definitions]

    table.take(write_bag(folder, messages, layout, definitions=definitions, little_endian=little_endian))

    assert table.warned == ""
    expect_numbers(table, messages)


def test_the_built_in_types_are_those_of_ros(table, folder):
    rng, store = random.Random(0), typestore()
    lines = (BUILT_IN / "common-ros-types.txt").read_text().splitlines()
    names = [line.split(":")[0].replace("/", "/msg/") for line in lines if "Image:" not in line and "Empty" not in line]
    messages = [(f"/{name}", 0, name, random_value(rng, store, Nodetype.NAME, name)) for name in names]

    table.take(without_definitions(write_bag(folder, messages, "db3")))

    assert table.warned == ""
    expect_numbers(table, messages)


def test_an_old_bag_keeps_an_unknown_type_as_bytes_until_its_definition_is_given(table, folder):
    grip = ("/grip", 0, "lab_msgs/msg/Grip", {"fingers": [{"force": 1.5}, {"force": 2.5}]})
    bag = without_definitions(write_bag(folder, [grip, joints(0, [1.0])], "db3", definitions=GRIP))
    table.take(bag)
    assert "'/grip'" in table.warned
    assert "lab_msgs" in table.warned
    assert {name: topic["kind"] for name, topic in table.topics().items()} == {"/grip": "bytes", "/joints": "values"}
    with pytest.raises(windrow.WindrowError, match="could not be decoded"):
        table.align({"grip": {"topic": "/grip", "field": "fingers"}})

    (folder / "src/lab_msgs/msg").mkdir(parents=True)
    for name, text in GRIP.items():
        (folder / f"src/{name}.msg").write_text(text, "utf-8-sig", newline="\r\n")
    table.take(bag, "overwrite", definitions=str(folder / "src"))
    expect_numbers(table, [grip])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_container_and_compression_gives_the_same_rows(table, folder, layout):
    positions = np.random.default_rng(0).normal(size=(60, 3))
    table.take(write_bag(folder, [joints(step / 10, each) for step, each in enumerate(positions)], layout))
    source = {"topic": "/joints", "field": "position", "time": "header", "names": ["grip", "waist"]}
    np.testing.assert_array_equal(table.align({"q": source}, dtype="float64")["q"], positions[:, [2, 0]])
    assert (table.warned, table.topics()["/joints"]["rate_hz"]) == ("", pytest.approx(10))


@pytest.mark.parametrize("container", ["mcap", "db3"])
def test_compressed_messages_are_read_without_the_bags_metadata(table, folder, container):
    bag = write_bag(folder, [joints(step / 10, [step]) for step in range(5)], f"{container} message")
    table.take(next(bag.glob(f"*.{container}")))
    assert table.align({"q": {"topic": "/joints", "field": "position"}})["q"].ravel().tolist() == [0, 1, 2, 3, 4]


def test_protobuf_fills_in_the_defaults_that_it_does_not_send(table, folder):
    kinds = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="lab.proto", package="lab", syntax="proto3")
    fields = file.message_type.add(name="Arm").field
    fields.add(name="angles", number=1, type=kinds.TYPE_FLOAT, label=kinds.LABEL_REPEATED)
    fields.add(name="offset", number=2, type=kinds.TYPE_SINT64)
    fields.add(name="count", number=3, type=kinds.TYPE_UINT32)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    arm = message_factory.GetMessageClass(pool.FindMessageTypeByName("lab.Arm"))
    schema = ("lab.Arm", "protobuf", descriptor_pb2.FileDescriptorSet(file=[file]).SerializeToString())
    sent = [arm(angles=[0.5, 1], offset=-7, count=2**32 - 1), arm(angles=[2, 3])]

    messages = [(step / 10, each.SerializeToString()) for step, each in enumerate(sent)]
    table.take(write_plain_mcap(folder / "arm.mcap", "protobuf", schema, messages))

    sources = [{"topic": "/data", "field": field.name} for field in fields]
    assert table.align({"all": sources}, dtype="float64")["all"].tolist() == [[0.5, 1, -7, 2**32 - 1], [2, 3, 0, 0]]


def test_json_keeps_the_order_of_the_first_message_and_passes_over_a_broken_one(table, folder):
    sent = [json.dumps({"at": {"x": 1, "y": 2}}), "{", json.dumps({"at": {"y": 4, "x": 3}})]
    messages = [(step / 10, each.encode()) for step, each in enumerate(sent)]
    table.take(write_plain_mcap(folder / "arm.mcap", "json", ("Place", "jsonschema", "{}"), messages))
    assert "'/data'" in table.warned
    assert table.align({"at": {"topic": "/data", "field": "at"}})["at"].tolist() == [[1, 2], [1, 2], [3, 4]]


def test_an_unknown_encoding_is_named(table, folder):
    table.take(write_plain_mcap(folder / "arm.mcap", "cbor", ("Place", "cddl", ""), [(0, b"\1")]))
    assert all(word in table.warned for word in ("'/data'", "'cbor'", "arm.mcap"))
