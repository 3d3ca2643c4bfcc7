import io
import pickle

import pyarrow as pa
import pytest
import torch
from callbacks import Counter, jitter
from torch.utils.data import DataLoader
from torchdata.stateful_dataloader import StatefulDataLoader

import windrow

FRONT = "observation.images.front"


def test_frames_are_channels_first_views_of_the_batch(demo):
    sample = demo.torch()[5]

    served = demo.batch([5])[FRONT].combine_chunks().to_numpy_ndarray()[0]
    assert (sample[FRONT].shape, sample[FRONT].dtype) == ((2, 3, 288, 384), torch.uint8)
    assert (sample[FRONT].permute(0, 2, 3, 1).numpy() == served).all()
    assert sample["observation.images.wrist"].data_ptr() - sample[FRONT].data_ptr() == served.nbytes
    assert sample["task"] == ["Pick up the red cube and put it in the bin."]
    assert sample["action_is_pad"].tolist() == [False] * 16


def test_indices_behave_as_a_lists(numbers):
    dataset = numbers.torch(adapter=lambda sample: int(sample["x"]))

    assert list(dataset) == list(range(23))
    assert (dataset[-1], dataset[torch.tensor(3)], dataset[20:3:-8], dataset[5:5]) == (22, 3, [20, 12, 4], [])
    with pytest.raises(IndexError, match="no sample -24"):
        dataset[-24]


def test_writing_into_a_sample_changes_no_other_now_or_later(demo):
    dataset = demo.torch()
    kept, twin = dataset.__getitems__([7, 7])
    original = kept[FRONT].clone()

    twin[FRONT].zero_()
    del twin
    for index in range(10):
        dataset.__getitems__([index, index])[0][FRONT].zero_()

    assert torch.equal(kept[FRONT], original)
    assert original.any()


def test_a_response_in_several_record_batches_is_joined(demo):
    indices = range(0, 400, 10)
    assert demo.batch(indices)[FRONT].num_chunks > 1

    samples = demo.torch().__getitems__(indices)

    assert torch.equal(samples[-1][FRONT], demo.torch()[390][FRONT])
    assert len(samples[-1]["task"]) == 1


def test_jpeg_frames_are_small_and_close(demo):
    padded = demo.derive(pad_values={FRONT: 40})
    exact, lossy = (padded.torch(frames=frames)[0][FRONT].float() for frames in ("rgb", "jpeg"))

    assert padded.batch([0], "jpeg").nbytes < padded.batch([0]).nbytes / 10
    assert lossy.shape == exact.shape
    assert 0 < (lossy - exact).abs().mean() < 2


def test_nested_values_become_tensors_dicts_and_text(pin):
    version = pin(
        {
            "ragged": [[1, 2], None, []],
            "record": [{"name": "a", "scores": [0.5]}, None, {"name": None, "scores": [1.5, None]}],
            "labels": pa.array([[("k", 1)], None, [("m", 2), ("n", 3)]], pa.map_(pa.string(), pa.int64())),
            "real": [1.0, None, 3.0],
        },
        window_size=3,
    )
    version.batch([0, 0]).validate(full=True)

    sample = version.torch().__getitems__([0, 0])[1]

    assert str(sample["ragged"]) == "[tensor([1, 2]), None, tensor([], dtype=torch.int64)]"
    assert (sample["record"][0]["name"], sample["record"][1]) == ("a", None)
    assert str(sample["record"][2]["scores"].tolist()) == "[1.5, nan]"
    assert sample["labels"] == [{"k": 1}, None, {"m": 2, "n": 3}]
    assert str(sample["real"].tolist()) == "[1.0, nan, 3.0]"


def test_a_null_integer_is_an_error_even_from_a_worker(pin):
    version = pin({"count": [1, None]})

    with pytest.raises(windrow.WindrowError, match=r"'count'.*null_values") as failure:
        list(DataLoader(version.torch(), batch_size=2, num_workers=1))
    assert failure.value.code == "INVALID_DATA"
    assert version.derive(null_values={"count": -1}).torch()[1]["count"].tolist() == [-1]


def test_transforms_run_before_the_adapter_and_must_name_columns(numbers):
    assert numbers.torch({"x": lambda x: x * 2}, lambda sample: sample["x"].item() + 1)[4] == 9
    with pytest.raises(ValueError, match="names 'y'"):
        numbers.torch({"y": abs})


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_read_the_same_samples(numbers, start):
    dataset = numbers.torch()
    dataset[0]

    loader = DataLoader(pickle.loads(pickle.dumps(dataset)), 5, num_workers=2, multiprocessing_context=start)

    assert torch.cat([batch["x"] for batch in loader]).flatten().tolist() == list(range(23))


@pytest.mark.parametrize("workers", [0, 2])
def test_stateful_data_loader_resumes_with_the_same_randomness(numbers, workers):
    def loader():
        return StatefulDataLoader(numbers.torch({"x": jitter}, Counter()), 4, shuffle=True, num_workers=workers)

    def values(batches):
        return [(batch["x"].tolist(), batch["call"].tolist()) for batch in batches]

    unbroken = loader()
    batches = iter(unbroken)
    next(batches), next(batches)
    file = io.BytesIO()
    torch.save(unbroken.state_dict(), file)
    rest = values(batches)

    resumed = loader()
    resumed.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
    assert values(resumed) == rest


def test_state_of_other_data_or_callbacks_is_refused(numbers):
    state = numbers.torch({"x": jitter}, Counter()).state_dict()

    with pytest.raises(windrow.StateMismatchError, match="fingerprint"):
        numbers.derive(stride=2).torch({"x": jitter}, Counter()).load_state_dict(state)
    with pytest.raises(windrow.StateMismatchError, match=r"column_transforms\[x\]"):
        numbers.torch(adapter=Counter()).load_state_dict(state)

    class SavesOnly(Counter):
        load_state_dict = property()

    with pytest.raises(TypeError, match="only one of"):
        numbers.torch(adapter=SavesOnly())
