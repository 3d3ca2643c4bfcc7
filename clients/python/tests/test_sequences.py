"""Text files to token batches."""

import json
import random

import pytest
import torch

from windrow import WindrowError

WORDS = ["[UNK]", "one", "two", "three"]
TOKENIZER = {
    "version": "1.0",
    "pre_tokenizer": {"type": "Whitespace"},
    "model": {"type": "WordLevel", "vocab": {word: i for i, word in enumerate(WORDS)}, "unk_token": "[UNK]"},
}


@pytest.fixture(scope="module")
def texts(server, client):
    draw = random.Random(1)
    texts = [draw.choices(WORDS[1:], k=draw.randint(1, 30)) for _ in range(200)]
    (server.folder / "texts.jsonl").write_text("".join(json.dumps({"text": " ".join(each)}) + "\n" for each in texts))
    client.import_table(server.folder / "texts.jsonl", "tests.texts")
    return [[WORDS.index(word) for word in text] for text in texts]


def pin_tokens(client, name, tokenizer):
    tokenize = {"columns": ["text"], "tokenizer": str(tokenizer)}
    spec = {"query": {"table": "tests.texts"}, "tokenize": tokenize, "length_columns": ["text"]}
    client.create_dataset(name, "sequences", spec)
    return client.pin(name)


@pytest.fixture(scope="module")
def tokens(server, client, texts):
    file = server.folder / "tokenizer.json"
    file.write_text(json.dumps(TOKENIZER))
    version = pin_tokens(client, "tokens", file)
    file.unlink()
    return version


def test_a_version_keeps_its_tokenizer_and_is_known_by_it(server, client, tokens, texts):
    assert tokens.derive(trace=True).rows()["text"].to_pylist() == texts
    assert tokens.lengths["total"] == sum(map(len, texts))
    other = server.folder / "other.json"
    other.write_text(json.dumps(TOKENIZER).replace('"one"', '"uno"'))
    assert pin_tokens(client, "other-tokens", client.store_tokenizer(other)).fingerprint != tokens.fingerprint
    other.write_text("{}")
    with pytest.raises(WindrowError, match=r"no Hugging Face tokenizer\.json"):
        client.store_tokenizer(other)


def test_batches_keep_to_the_budget_and_resume_on_other_ranks(client, tokens, texts):
    options = {"pad_values": {"text": -1}}
    whole = tokens.loader(max_tokens=120, batch_multiple=2, seed=3, epochs=2, **options)
    steps = list(whole)
    assert len(steps) == len(whole)
    assert sum(len(step["text"]) for step in steps) == 400
    for step in steps:
        assert step["text"].numel() <= 120
        assert len(step["text"]) % 2 == 0
        for index, row, mask in zip(step["_sample_index"], step["text"], step["text_mask"], strict=True):
            assert row[mask].tolist() == texts[index]
    state = {**whole.state_dict(), "step": len(steps) - 9}
    ranks = [client.resume(state, rank=rank, world_size=2, **options) for rank in range(2)]
    for step, *shares in zip(steps[-9:], *ranks, strict=True):
        assert torch.equal(torch.cat([share["_sample_index"] for share in shares]), step["_sample_index"])


def test_a_run_with_uncounted_steps_still_ends(client, tokens):
    loader = tokens.loader(max_tokens=10**6, epochs=10_001)
    assert loader.total_steps is None
    assert len(list(client.resume({**loader.state_dict(), "step": 9_999}))) == 2


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"max_tokens": 9, "batch_size": 2}, "batch_size does not go with max_tokens"),
        ({"batch_size": 2, "too_long": "alone"}, "too_long goes only with max_tokens"),
        ({"max_tokens": 1, "batch_multiple": 2}, "leaves none of the 200 samples"),
    ],
)
def test_a_wrong_budget_is_refused(client, tokens, fields, words):
    before = client.runs(tokens)
    with pytest.raises(WindrowError, match=words):
        tokens.loader(**fields)
    assert client.runs(tokens) == before


def test_a_budget_needs_lengths(numbers):
    with pytest.raises(WindrowError, match="have no length"):
        numbers.loader(max_tokens=10)


def test_an_import_can_be_previewed_and_corrected(server, client):
    file = server.folder / "shops.csv"
    file.write_text("Sales\nshop;day;sold\n007;03/04/2025;1,5\n")
    with pytest.raises(WindrowError, match="date_order"):
        client.preview_import(file)
    preview = client.preview_import(file, options={"date_order": "dmy", "types": {"sold": "FLOAT"}})
    assert [column["type"] for column in preview["columns"]] == ["STRING", "DATE", "FLOAT"]
    assert preview["rows"] == [{"shop": "007", "day": "2025-04-03", "sold": 1.5}]
