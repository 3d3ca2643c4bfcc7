"""`windrow.Transforms` against the server, against SciPy, and against itself."""

import json
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest
from scipy.spatial.transform import Rotation

from windrow import Transforms, TransformsError, WindrowError, WindrowWarning

FORMS = {
    "euler_xyz": lambda turns: turns.as_euler("xyz"),
    "rotvec": lambda turns: turns.as_rotvec(),
    "quat_xyzw": lambda turns: turns.as_quat(canonical=True),
    "quat_wxyz": lambda turns: turns.as_quat(canonical=True)[:, [3, 0, 1, 2]],
    "rot6d": lambda turns: turns.as_matrix()[:, :2].reshape(-1, 6),
}
WIDTHS = {form: write(Rotation.identity(1)).shape[1] for form, write in FORMS.items()}
ROWS = 40
RELATIVE = {"op": "relative", "column": "action", "to": "state"}


def vectors(rows):
    return pa.FixedSizeListArray.from_arrays(np.ravel(rows).astype(float), np.shape(rows)[1])


def everything(version):
    return next(version.loader(len(version), shuffle="none", framework="numpy"))


def close(expected):
    return pytest.approx(np.asarray(expected), rel=1e-5, abs=1e-5)


@pytest.fixture(scope="module")
def poses():
    """A goal and a present pose in each row, as a position and a rotation."""
    rng = np.random.default_rng(1)
    return {name: (rng.normal(size=(ROWS, 3)), Rotation.random(ROWS, rng=rng)) for name in ("goal", "pose")}


@pytest.fixture(scope="module")
def robot(pin, poses):
    rng = np.random.default_rng(2)
    columns = {name: 100 + rng.normal(size=(ROWS, 5)).cumsum(0) for name in ("state", "action")}
    columns["action"][:, 3] = 7
    for name, (places, turns) in poses.items():
        columns.update({f"{name}_{form}": np.hstack([places, write(turns)]) for form, write in FORMS.items()})
    return pin({**{name: vectors(rows) for name, rows in columns.items()}, "grip": rng.random(ROWS)}, boundary="pad")


def random_chain(rng):
    """Returns a spec, and for each result the stored (column, dimension)s that its inverse must give."""
    form = str(rng.choice(list(FORMS)))
    goal = f"goal_{form}"
    steps = []
    holds = {name: [[(name, dim)] for dim in range(width)] for name, width in (("action", 5), ("grip", 1))}
    if rng.random() < 0.7:
        place = {"position": [0, 1, 2], "rotation": list(range(3, 3 + WIDTHS[form])), "format": form}
        steps.append({"op": "relative_pose", "column": goal, "to": f"pose_{form}", **place})
    other = str(rng.choice(list(FORMS)))
    steps.append(
        {"op": "rotation", "column": goal, "dims": list(range(3, 3 + WIDTHS[form])), "from": form, "to": other}
    )
    # A pose is only inverted whole, so no select touches a column that has one.
    holds[goal] = [[(goal, dim) for dim in range(3 + WIDTHS[form])], *[[]] * (2 + WIDTHS[other])]
    sources = {name: [name] for name in holds}
    for _ in range(rng.integers(3, 9)):
        column = str(rng.choice(list(holds)))
        width = len(holds[column])
        dims = rng.permutation(width)[: rng.integers(1, width + 1)].tolist()
        op = rng.choice(["select", "concat", "relative", "normalize", "normalize", "pad"])
        if op == "select" and goal not in sources[column]:
            steps.append({"op": "select", "column": column, "dims": dims})
            holds[column] = [holds[column][dim] for dim in dims]
        elif op == "concat":
            joined = [str(name) for name in rng.permutation(list(holds))[:2]]
            into = f"joined{len(steps)}"
            steps.append({"op": "concat", "columns": joined, "into": into})
            holds[into] = [each for name in joined for each in holds.pop(name)]
            sources[into] = [each for name in joined for each in sources.pop(name)]
        elif op == "relative":
            to_dims = rng.permutation(5)[: len(dims)].tolist()
            steps.append({**RELATIVE, "column": column, "dims": dims[:5], "to_dims": to_dims})
        elif op == "normalize":
            method = str(rng.choice(["mean_std", "min_max", "quantile"]))
            per_offset = bool(rng.random() < 0.3)
            steps.append(
                {"op": "normalize", "column": column, "dims": dims, "method": method, "per_offset": per_offset}
            )
        elif op == "pad":
            steps.append({"op": "pad", "column": column, "width": width + 2})
            holds[column] += [[], []]
    offsets = {"action": [0, 1, 3], "grip": [0, 1, 3], goal: [0, 1, 3], "state": [-1, 0]}
    touched = {step.get("column") or step["into"] for step in steps}
    kept = {
        name: sorted(
            (each for held in dims for each in held), key=lambda at, name=name: (sources[name].index(at[0]), at[1])
        )
        for name, dims in holds.items()
        if name in touched
    }
    return {"columns": [*offsets, f"pose_{form}"], "frame_offsets": offsets, "transforms": steps}, kept


@pytest.mark.parametrize("seed", range(25))
def test_any_chain_gives_what_the_server_gives_and_inverts_to_the_stored_values(robot, seed):
    spec, kept = random_chain(np.random.default_rng(seed))
    version = robot.derive(**spec)
    raw, served = everything(version.derive(transforms=None)), everything(version)
    transforms = version.transforms()

    for sample in range(0, ROWS - 3, 6):
        values = {name: raw[name][sample] for name in spec["columns"]}
        made = transforms.apply(values)
        assert set(made) == {name for name in served if not name.endswith(("_is_pad", "_index"))}
        for name, value in made.items():
            assert (value.dtype, value.shape) == (served[name].dtype, served[name][sample].shape)
            assert value == close(served[name][sample])
        for name, places in kept.items():
            stored = np.array([values[column].reshape(3, -1)[:, dim] for column, dim in places]).T
            assert transforms.invert(name, made[name], values).ravel() == pytest.approx(stored.ravel(), abs=2e-4)


@pytest.mark.parametrize("form", FORMS)
def test_poses_are_those_of_scipy_in_every_form(robot, poses, form):
    (goal_places, goal_turns), (places, turns) = poses.values()
    goal, dims = f"goal_{form}", list(range(3, 3 + WIDTHS[form]))
    pose = {"op": "relative_pose", "column": goal, "to": f"pose_{form}", "position": [0, 1, 2], "rotation": dims}
    stored = robot.rows([goal, f"pose_{form}"]).to_pylist()
    for other, write in FORMS.items():
        steps = [{**pose, "format": form}, {"op": "rotation", "column": goal, "dims": dims, "from": form, "to": other}]
        version = robot.derive(columns=[goal], transforms=steps)
        expected = np.hstack([turns.inv().apply(goal_places - places), write(turns.inv() * goal_turns)])
        transforms = version.transforms()

        assert everything(version)[goal][:, 0] == close(expected)
        assert np.array([transforms.apply(row)[goal] for row in stored]) == close(expected)


def test_rotations_at_their_singular_points_stay_the_same_rotations(pin):
    quarter = np.pi / 2
    angles = [[0, 0, 0], [0.3, quarter, 0.9], [0.3, -quarter, 0.9], [np.pi, 0, 0], [0, 0, np.pi], [1e-9, 0, 0]]
    stored = pin({"turn": vectors(angles)})
    for form in FORMS:
        version = stored.derive(transforms=[{"op": "rotation", "column": "turn", "from": "euler_xyz", "to": form}])
        transforms = version.transforms()
        for made in (everything(version)["turn"][:, 0], transforms.apply({"turn": angles})["turn"]):
            back = Rotation.from_euler("xyz", transforms.invert("turn", made))
            assert (back * Rotation.from_euler("xyz", angles).inv()).magnitude() == pytest.approx(np.zeros(6), abs=1e-5)


@pytest.fixture(scope="module")
def chunks(robot):
    scale = {"op": "normalize", "method": "quantile", "clip": 1}
    steps = [RELATIVE, {**scale, "column": "action", "per_offset": True}, {**scale, "column": "state"}]
    return robot.derive(columns=["state", "action"], frame_offsets={"action": [0, 1, 2]}, transforms=steps)


def test_a_saved_file_works_with_numpy_alone(chunks, environment, tmp_path):
    (tmp_path / "policy").mkdir()
    chunks.transforms().save(tmp_path / "policy" / Transforms.FILE_NAME)
    first = chunks.rows(["state"]).to_pylist()[0]
    program = f"""
import sys
sys.modules.update(torch=None, pyarrow=None, scipy=None)
import windrow
print(windrow.Transforms.load(".").apply({{**{first}, "task": "lift"}})["state"].tolist())"""

    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=tmp_path)

    assert json.loads(printed) == everything(chunks)["state"][0, 0].tolist()
    assert np.abs(everything(chunks)["action"]).max() == 1


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"state": np.zeros(4)}, r"'state' has the shape \(4,\). Give \(5,\)"),
        ({"state": np.zeros((1, 1, 5))}, "shape"),
        ({"state": [[1] * 5, [1]]}, "different lengths"),
        ({"state": ["1"] * 5}, "Give numbers"),
        ({"state": None}, "Give numbers"),
        ({"action": np.zeros((3, 5))}, "relative to 'state'"),
        ({"action": np.zeros((3, 5)), "state": np.zeros((3, 5))}, "anchor row is not known"),
        ({"action": np.zeros((2, 5)), "state": np.zeros(5)}, "each of its 3 offsets"),
    ],
)
def test_values_of_the_wrong_shape_give_no_numbers(chunks, values, named):
    with pytest.raises(TransformsError, match=named):
        chunks.transforms().apply(values)


def test_an_inverse_that_cannot_be_right_is_refused(robot, chunks):
    with pytest.raises(TransformsError, match=r"\(3, 6\)"):
        chunks.transforms().invert("action", np.zeros((3, 6)), {"state": np.zeros(5)})
    with pytest.raises(TransformsError, match=r"'actions'.*'action'"):
        chunks.transforms().invert("actions", np.zeros((3, 5)))
    turn = {"op": "rotation", "column": "goal_rotvec", "dims": [3, 4, 5], "from": "rotvec", "to": "quat_xyzw"}
    whole = robot.derive(transforms=[turn]).transforms()
    with pytest.raises(TransformsError, match=r"Row 0 of 'goal_rotvec'.*no rotation"):
        whole.invert("goal_rotvec", np.zeros(7))
    cut = robot.derive(transforms=[turn, {"op": "select", "column": "goal_rotvec", "dims": [0, 4]}]).transforms()
    with pytest.raises(TransformsError, match="dropped a part of a rotation"):
        cut.invert("goal_rotvec", [1, 0.5])


def test_a_window_without_its_anchor_takes_it_apart_and_a_half_given_concat_warns(robot):
    steps = [{**RELATIVE, "column": "state"}, {"op": "concat", "columns": ["action", "grip"], "into": "command"}]
    transforms = robot.derive(frame_offsets={"state": [-1]}, transforms=steps).transforms()

    with pytest.raises(TransformsError, match="takes it in `anchor`"):
        transforms.apply({"state": np.ones((1, 5))})
    assert transforms.apply({"state": np.ones((1, 5))}, anchor={"state": [3] * 5})["state"].tolist() == [[-2] * 5]
    with pytest.warns(WindrowWarning, match=r"'command' is not made.*grip"):
        assert list(transforms.apply({"action": np.ones(5)})) == ["action"]


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2.*Upgrade"),
        (lambda text: text[:-40], "not whole JSON"),
        (lambda text: "[]", "no transforms document"),
        (lambda text: text.replace('"relative"', '"whiten"'), "damaged.*whiten"),
        (lambda text: text.replace('"q99"', '"q98"'), "damaged.*q99"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_by_name(chunks, tmp_path, damage, named):
    file = tmp_path / "arm.json"
    chunks.transforms().save(file)
    file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert Transforms.load(file).fingerprint == chunks.fingerprint
    file.write_text(damage(file.read_text("utf-8-sig")))

    with pytest.raises(TransformsError, match=f"arm.json.*{named}"):
        Transforms.load(file)


def test_a_mixture_has_transforms_for_each_part_under_its_own_names(client, pin):
    steps = [{"op": "normalize", "column": "u", "method": "min_max"}, {"op": "pad", "column": "u", "width": 3}]
    parts = [
        {"name": name, "version": pin({"u": vectors(rows)}, transforms=steps).id, "rename": {"u": "action"}}
        for name, rows in (("small", [[0], [2]]), ("large", [[0, 0], [400, 8]]))
    ]
    client.create_dataset("two-sizes", "mixture", {"parts": parts})
    transforms = client.pin("two-sizes").transforms()

    with pytest.raises(TransformsError, match=r"small.*large"):
        transforms.apply({"u": [1]})
    made = {name: each.tolist() for name, each in transforms.parts["large"].apply({"u": [100, 8]}).items()}
    assert made == {"action": [-0.5, 1, 0], "action_dim_mask": [True, True, False]}
    assert transforms.parts["small"].invert("action", [0.5, 0.1, 0.1]).tolist() == [1.5]


def test_a_zero_quaternion_and_a_nan_are_reported_with_their_rows(pin):
    turn = {"op": "rotation", "column": "q", "from": "quat_xyzw", "to": "rot6d"}
    with pytest.raises(WindrowError, match=r"episode_index=0, frame_index=1, 'q' has \[0.0, 0.0, 0.0, 0.0\]"):
        pin({"q": vectors([[0, 0, 0, 1], [0, 0, 0, 0]])}, transforms=[turn])
    with pytest.warns(WindrowWarning, match=r"VALUES_NOT_FINITE.*frame_index=2"):
        version = pin({"x": [1, 3, np.nan]}, transforms=[{"op": "normalize", "column": "x", "method": "mean_std"}])
    np.testing.assert_array_equal(everything(version)["x"].ravel(), [-1, 1, np.nan])
    np.testing.assert_array_equal(version.transforms().apply({"x": [1, 3, np.nan]})["x"], [-1, 1, np.nan])


def test_a_diff_says_when_a_model_must_not_change_versions(pin):
    scale = [{"op": "normalize", "column": "x", "method": "mean_std"}]
    whole = pin({"x": [0.0, 2, 4, 102]}, transforms=scale)
    trimmed = {"curation": {"trim": [{"group": 0, "last": 2}]}}

    moved = whole.derive(**trimmed).diff(whole)["transforms"]
    borrowed = whole.derive(**trimmed, statistics_from=whole.id).diff(whole)["transforms"]

    assert "'x'" in moved["incompatible"][0]
    assert moved["shifts"][0]["shift"]["mean"] == pytest.approx([-25 / np.std([0, 2, 4, 102])])
    assert borrowed["incompatible"] == []


def test_histograms_warn_of_no_spread_and_of_an_outlier_wherever_the_dimension_moved(client, pin):
    rows = np.stack([np.linspace(0, 1, 300), np.full(300, 5), np.linspace(0, 1, 300), np.zeros(300)], axis=1)
    rows[7, 2:] = 50
    steps = [
        {"op": "normalize", "column": "u", "method": "min_max", "dims": [0, 1, 2]},
        {"op": "normalize", "column": "u", "method": "quantile", "dims": [3]},
        {"op": "select", "column": "u", "dims": [3, 2, 1, 0]},
    ]
    version = pin({"u": vectors(rows)}, transforms=steps)

    rare, spiked, still, sound = client.transport.get(f"/versions/{version.id}/transforms/histograms")["columns"]["u"]

    assert "moves too rarely" in rare["warning"]
    assert "outlier sets its range, which is 51 times" in spiked["warning"]
    assert (still["warning"].startswith("No spread:"), sound["warning"]) == (True, None)
    assert [spiked[side]["max"] for side in ("before", "after")] == [50, 1]
    assert sum(sound["after"]["counts"]) == 300
