"""Folders of recordings as people have them: in many parts, repeated, cut off, mislabelled and damaged."""

import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from bag_files import compressed, joints, raw, write_bag
from episode_files import encoded
from imported import Table

import windrow

STATE = {"q": {"topic": "/joints", "field": "position"}}


def take(number, steps=40):
    """Each message's position is the take's number and its own."""
    return [joints(100 * number + step / 10, [number, step]) for step in range(steps)]


def main_file(path):
    return path if path.is_file() else next(file for file in path.iterdir() if file.name != "metadata.yaml")


@pytest.mark.filterwarnings("ignore:RECORDINGS_ALREADY_PRESENT")
def test_a_folder_of_all_containers_is_taken_in_natural_order_and_appended_once(table, folder):
    for number, layout in [(10, "bag"), (2, "db3"), (9, "mcap")]:
        write_bag(folder, take(number, 2), layout, f"take_{number}")
    (folder / "notes.txt").write_text("The second take is the best.")
    table.take(folder)
    assert table.align(STATE)["q"][::2, 0].tolist() == [2, 9, 10]

    write_bag(folder, take(1, 2), "bag lz4", "take_1")
    shutil.move(folder / "take_10.bag", folder / "renamed.bag")
    with ThreadPoolExecutor() as pool:
        added = pool.map(lambda _: table.client.import_table(folder, table.name, mode="append")["rows"], range(2))
    assert sorted(added) == [0, 3]
    served = table.align(STATE)
    assert (served["q"][::2, 0].tolist(), served["recording"][::2].tolist()) == ([2, 9, 10, 1], [0, 1, 2, 3])


def test_the_parts_of_a_bag_are_one_recording_and_a_missing_one_is_named(table, folder):
    bag = write_bag(folder, take(0)[:3], "db3", "walk")
    (bag / "walk.db3").rename(bag / "walk_0.db3")
    shutil.move(main_file(write_bag(folder, take(0)[3:5], "db3")), bag / "walk_1.db3")
    assert "walk_1.db3" in table.refusal(bag)

    (bag / "metadata.yaml").unlink()
    table.take(bag)
    served = table.align(STATE)
    assert (served["q"][:, 1].tolist(), set(served["recording"])) == ([0, 1, 2, 3, 4], {0})


@pytest.mark.parametrize("layout", ["bag", "bag bz2", "bag lz4", "mcap"])
def test_a_cut_off_file_gives_the_messages_before_the_cut(table, folder, layout):
    file = main_file(write_bag(folder, take(0, 400), layout))
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])

    table.take(file)

    assert "RECORDINGS_CUT_OFF" in table.warned
    assert file.name in table.warned
    steps = table.align(STATE)["q"][:, 1].tolist()
    assert steps == list(range(len(steps)))
    assert 100 < len(steps) < 400


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>"])
def test_a_file_that_is_no_recording_is_named_or_skipped(table, folder, content):
    write_bag(folder, take(0), "bag", "a")
    (folder / "b.mcap").write_bytes(content)
    write_bag(folder, take(1), "bag", "c")

    assert "b.mcap" in table.refusal(folder)
    assert table.name not in [each["name"] for each in table.client.tables()]
    table.take(folder, on_error="skip")
    assert "b.mcap" in table.warned
    assert [each["name"] for each in table.client.streams(table.name)["recordings"]] == ["a.bag", "c.bag"]


def test_a_mislabelled_file_is_read_as_what_it_is(table, folder):
    table.take(write_bag(folder, take(0), "bag").rename(folder / "take.mcap"))
    assert "'take.mcap', which is rosbag1" in table.warned
    assert len(table.align(STATE)["q"]) == 40


def test_a_topic_that_changes_its_type_is_named_and_can_be_excluded(table, folder):
    write_bag(folder, [*take(0), ("/arm/mode", 0, "std_msgs/msg/Int32", {"data": 1})], "bag", "monday")
    write_bag(folder, [*take(1), ("/arm/mode", 100, "std_msgs/msg/String", {"data": "on"})], "mcap", "tuesday")
    refusal = table.refusal(folder)
    assert all(word in refusal for word in ("/arm/mode", "monday", "tuesday", "Int32", "String"))

    table.take(folder, exclude=["/arm", "/nothing"])
    assert list(table.topics()) == ["/joints"]
    assert "'/nothing'" in table.warned


def test_a_dropout_is_found_and_is_no_part_of_the_rate(table, folder):
    table.take(write_bag(folder, take(0)[:20] + take(0)[30:]))
    (lane,) = table.client.lanes(table.name, 0)
    assert (lane["rate_hz"], lane["dropouts"]) == (pytest.approx(10), [{"from_s": 1.9, "to_s": 3.0}])


def test_recordings_and_rows_do_not_share_a_table(table, folder):
    (folder / "sales.csv").write_text("day,sold\n1,2\n")
    table.take(folder / "sales.csv")
    assert "table of streams" in table.refusal(write_bag(folder, take(0)), "append")
    with pytest.raises(windrow.WindrowError, match="holds no streams"):
        table.topics()


@pytest.mark.parametrize("layout", ["bag", "bag lz4", "db3", "mcap", "mcap storage"])
def test_random_damage_is_read_or_refused(client, folder, layout, request):
    rng = random.Random(f"{layout} {request.config.getoption('seed')}")
    picture = np.arange(48, dtype=np.uint8).reshape(4, 4, 3)
    messages = [*take(0, 2), raw(0, picture, "rgb8"), compressed(0, encoded(picture), "png", "/side")]
    file = main_file(write_bag(folder, messages, layout))
    sound = file.read_bytes()
    places = [at for at in range(len(sound)) if sound[max(0, at - 8) : at + 8].strip(b"\0 ")]
    refusals = {}
    for _ in range(5 * request.config.getoption("rounds")):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 4)):
            at, size = rng.choice(places), rng.choice([1, 1, 4])
            data[at : at + size] = [rng.choice([0, 1, 127, 255, rng.randrange(256)])] * size
        file.write_bytes(data)
        try:
            client.preview_import(file)
        except windrow.WindrowError as error:
            refusals[error.code] = error.detail
    assert list(refusals) == ["INVALID_SOURCE"], refusals
    file.write_bytes(sound)
    assert Table(client).take(file) == len(messages) + 1
