"""Several steps in one response give the batches that single steps give."""

import random
import time

import pyarrow as pa
import pytest
import requests
from spans import assert_spans_match

from windrow import WindrowError
from windrow._prefetch import MOST_STEPS, Prefetcher, Span


@pytest.fixture(scope="module")
def mixed(pin):
    draw = random.Random(4)

    def some(make):
        return [None if draw.random() < 0.2 else make() for _ in range(23)]

    def numbers():
        return [draw.randrange(99) for _ in range(draw.randrange(3))]

    columns = {
        "x": [[draw.random(), draw.random()] for _ in range(23)],
        "flag": [draw.random() < 0.5 for _ in range(23)],
        "text": some(lambda: "é" * draw.randrange(4)),
        "ragged": some(numbers),
        "pair": some(lambda: {"a": draw.randrange(9), "b": numbers()}),
        "counts": pa.array(some(lambda: {str(n): n for n in numbers()}), pa.map_(pa.string(), pa.int64())),
    }
    return pin(columns, frame_offsets={"x": [-1, 0, 2]}, boundary="pad")


@pytest.mark.parametrize(("rank", "world_size"), [(0, 1), (1, 3), (6, 7)])
def test_columns_of_every_shape_across_epochs_and_with_empty_shares(mixed, rank, world_size):
    loader = mixed.loader(5, epochs=2, drop_last=False, rank=rank, world_size=world_size)
    assert_spans_match(loader, len(loader))


@pytest.mark.parametrize("options", [{}, {"pin_memory": True}, {"framework": "numpy"}])
def test_frames(demo, options):
    assert_spans_match(demo.loader(2, **options), 6)


def test_a_server_sends_what_the_run_and_its_limits_allow(server, numbers, pin):
    def sent(run, step, wanted):
        url = f"{server.url}/api/v1/runs/{run}/batches/{step}"
        reply = requests.get(url, headers={"Windrow-Steps": str(wanted)})
        return reply.headers.get("Windrow-Steps"), len(pa.ipc.open_stream(reply.content).read_all())

    run = numbers.loader(10, epochs=2).run_id
    assert sent(run, 1, 3) == ("0 10 10,0 20 3,1 0 10", 23)
    assert requests.get(f"{server.url}/api/v1/runs/{run}/progress").json()["step"] == 3
    assert sent(run, 5, 3) == ("1 20 3", 3)
    assert sent(run, 0, 0) == sent(run, 0, -1) == sent(run, 0, 1) == (None, 10)
    assert sent(numbers.loader(1).run_id, 0, 1000)[1] == 8
    assert sent(pin({"x": range(70_000)}).loader(30_000).run_id, 0, 3)[1] == 60_000


class SlowSource:
    """Steps that are their own numbers. Every tenth is tiny, as the last of an epoch can be."""

    def __init__(self, step_size=1, most=MOST_STEPS, faulty=None):
        self.step_size, self.most, self.faulty = step_size, most, faulty
        self.counts = []

    def __call__(self, first, count, abandoned):
        self.counts.append(count)
        time.sleep(0.005)
        steps = range(first, first + min(count, self.most))
        if self.faulty in steps:
            raise WindrowError("BAD_DATA", f"Step {self.faulty} is faulty.")
        return Span(steps, sum(self.step_size if step % 10 < 9 else 1 for step in steps))


def read(source, steps):
    prefetcher = Prefetcher(source, 2, steps, MOST_STEPS)
    return [prefetcher.get(step) for step in range(steps)]


def test_only_small_steps_are_asked_for_together():
    small, large = SlowSource(), SlowSource(step_size=20 << 20)
    assert read(small, 100) == read(large, 100) == list(range(100))
    assert (max(small.counts), sum(small.counts), max(large.counts)) == (MOST_STEPS, 100, 1)


@pytest.mark.parametrize("most", [1, 3])
def test_no_step_is_skipped_if_a_server_sends_fewer(most):
    source = SlowSource(most=most)
    assert read(source, 100) == list(range(100))
    assert max(source.counts[-5:]) == most


def test_every_step_before_a_faulty_one_is_handed_out():
    prefetcher = Prefetcher(SlowSource(faulty=61), 2, None, MOST_STEPS)
    assert [prefetcher.get(step) for step in range(61)] == list(range(61))
    with pytest.raises(WindrowError, match="Step 61"):
        prefetcher.get(61)
