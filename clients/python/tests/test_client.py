import pickle
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pyarrow.parquet as pq
import pytest

import windrow


def test_a_version_is_found_by_number_latest_or_id(client, demo):
    for reference in ("pick-and-place@latest", "pick-and-place", demo.id):
        assert client.version(reference).fingerprint == demo.fingerprint


def test_errors_carry_the_servers_code_and_detail(client, numbers):
    with pytest.raises(windrow.WindrowError) as refusal:
        client.edit_dataset(numbers.dataset, stride=0)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code, error.status, error.errors[0]["pointer"]) == ("INVALID_SPEC", 422, "/spec/stride")
    assert "stride is 0" in error.detail

    with pytest.raises(windrow.WindrowError, match=r"no dataset 'a\?b#c d'"):
        client.version("a?b#c d@1")


def test_a_job_fails_warns_and_shows_progress(server, client, pin, capsys):
    version = pin({"x": [1, 2, 3]})
    client.edit_dataset(version.dataset, window_size=9, boundary="error")
    with pytest.raises(windrow.WindrowError, match=r"INVALID_DATA.*offset 8"):
        client.pin(version.dataset)

    client.edit_dataset(version.dataset, boundary=None)
    with pytest.warns(windrow.WindrowWarning, match="NO_SAMPLES"):
        assert len(windrow.Client(server.url, progress=True).pin(version.dataset)) == 0
    assert "#] 100%" in capsys.readouterr().err
    assert [each.number for each in client.versions(version.dataset)] == [2, 1]


def test_statistics_are_numpys_on_the_recording(server, demo):
    files = sorted((server.demo_recording / "data").rglob("*.parquet"))
    actions = np.concatenate([pq.read_table(file)["action"].to_pylist() for file in files])

    stats = demo.stats()

    assert stats["action"]["count"] == len(actions)
    expected = {"mean": actions.mean(0), "std": actions.std(0), "q01": np.quantile(actions, 0.01, 0)}
    for name, values in expected.items():
        assert stats["action"][name] == pytest.approx(values, abs=1e-9)
    frames = demo.batch(range(0, len(demo), 40))["observation.images.front"].combine_chunks().to_numpy_ndarray()
    assert stats["observation.images.front"]["mean"] == pytest.approx(frames.mean((0, 1, 2, 3)) / 255, abs=0.01)


def test_a_read_is_repeated_after_busy_failing_and_cut_answers():
    answers = [(429, b"{}", 2), (503, b"", 0), (200, b'{"name": "cut', 99), (200, b'{"name": "whole"}', 17)]
    tokens = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, length = answers.pop(0)
            tokens.append(self.headers["Authorization"])
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as flaky:
        threading.Thread(target=flaky.serve_forever).start()
        try:
            assert windrow.Client(f"http://127.0.0.1:{flaky.server_port}", "key").table("a.b") == {"name": "whole"}
        finally:
            flaky.shutdown()
    assert tokens == ["Bearer key"] * 4


def test_a_wrong_address_is_named():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        with pytest.raises(windrow.WindrowError, match=f"UNREACHABLE.*{url}"):
            windrow.Client(url, retry_seconds=0.1).tables()
    with pytest.raises(ValueError, match="such as http"):
        windrow.Client("localhost:8080")


def test_text_parts_pairs_sentences_with_vectors():
    text = 'Say "stop." It weighs 1.5 kg!\nDone'
    sentences, vectors = windrow.text_parts(text, lambda some: np.array([[len(each)] for each in some]))

    assert sentences == {"value": ['Say "stop."', "It weighs 1.5 kg!", "Done"]}
    assert vectors == {"value": [[11], [17], [4]]}
