"""Rotations as rows of numbers. Every form is converted through quaternions (x, y, z, w), as the server does it."""

import numpy as np
from numpy.typing import NDArray

from windrow.errors import TransformsError

Rows = NDArray[np.float64]

WIDTHS = {"euler_xyz": 3, "rotvec": 3, "quat_xyzw": 4, "quat_wxyz": 4, "rot6d": 6}
_SHORTEST = 1e-9
_GIMBAL_LOCK = 1e-7


def read(rows: Rows, form: str, column: str) -> Rows:
    """Returns a quaternion of length 1 for each row."""
    if form == "rotvec":
        angle = _lengths(rows)
        return np.concatenate([rows * (np.sinc(angle / (2 * np.pi)) / 2), np.cos(angle / 2)], axis=1)
    if form == "euler_xyz":
        (sx, sy, sz), (cx, cy, cz) = np.sin(rows.T / 2), np.cos(rows.T / 2)
        a, b, c, d = cy * cz, sy * sz, sy * cz, cy * sz
        return np.array([sx * a - cx * b, cx * c + sx * d, cx * d - sx * c, cx * a + sx * b]).T
    if form == "rot6d":
        first = _unit(rows[:, :3], rows, form, column)
        third = _unit(np.cross(first, rows[:, 3:]), rows, form, column)
        return _unit(_of_matrix(first, np.cross(third, first), third), rows, form, column)
    return _unit(rows if form == "quat_xyzw" else rows[:, [1, 2, 3, 0]], rows, form, column)


def write(quaternions: Rows, form: str) -> Rows:
    q = np.where(quaternions[:, 3:] < 0, -quaternions, quaternions)
    if form == "rotvec":
        half = np.arctan2(_lengths(q[:, :3]), q[:, 3:])
        return np.asarray(q[:, :3] * (2 / np.sinc(half / np.pi)))
    if form == "euler_xyz":
        return _euler(*q.T)
    if form == "rot6d":
        x, y, z, w = q.T
        halves = [0.5 - y * y - z * z, x * y - z * w, x * z + y * w, x * y + z * w, 0.5 - x * x - z * z, y * z - x * w]
        return 2.0 * np.array(halves, np.float64).T
    return q if form == "quat_xyzw" else q[:, [3, 0, 1, 2]]


def matrix(quaternion: Rows) -> Rows:
    """The rotation matrix of one quaternion."""
    x, y, z, w = quaternion.tolist()
    return 2.0 * np.array(
        [
            [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
        ]
    )


def then(quaternions: Rows, second: Rows) -> Rows:
    """Each rotation, followed by the one quaternion `second`."""
    x, y, z, w = second.tolist()
    return quaternions @ np.array([[w, z, -y, -x], [-z, w, x, -y], [y, -x, w, -z], [x, y, z, w]], np.float64)


def _lengths(rows: Rows) -> Rows:
    return np.asarray(np.sqrt((rows * rows).sum(axis=1, keepdims=True)))


def _unit(vectors: Rows, given: Rows, form: str, column: str) -> Rows:
    lengths = _lengths(vectors)
    if (lengths < _SHORTEST).any():
        row = int(np.argmax(lengths < _SHORTEST))
        raise TransformsError(
            f"Row {row} of '{column}' has {given[row].tolist()}, which is no rotation in the form {form}. Check the"
            " order of its dimensions."
        )
    return vectors / lengths


def _of_matrix(first: Rows, second: Rows, third: Rows) -> Rows:
    """Each row of `multiples` is the quaternion times one of its own components. The largest is the most exact."""
    (a, b, c), (d, e, f), (g, h, i) = first.T, second.T, third.T
    multiples = np.array(
        [
            [1 + a - e - i, b + d, c + g, h - f],
            [b + d, 1 - a + e - i, f + h, c - g],
            [c + g, f + h, 1 - a - e + i, d - b],
            [h - f, c - g, d - b, 1 + a + e + i],
        ]
    )
    return np.asarray(multiples[multiples.diagonal().argmax(axis=1), :, np.arange(len(first))])


def _euler(x: Rows, y: Rows, z: Rows, w: Rows) -> Rows:
    """Bernardes and Viollet's method. With a pitch of a quarter turn, roll and yaw do the same, and yaw is then 0."""
    tilt = 2 * np.arctan2(np.hypot(w + y, z - x), np.hypot(w - y, z + x))
    total, difference = np.arctan2(z + x, w - y), np.arctan2(z - x, w + y)
    difference = np.where(tilt < _GIMBAL_LOCK, -total, difference)
    total = np.where(tilt > np.pi - _GIMBAL_LOCK, -difference, total)
    angles = np.array([total - difference, tilt - np.pi / 2, total + difference]).T
    return np.asarray(angles - 2 * np.pi * np.round(angles / (2 * np.pi)))
