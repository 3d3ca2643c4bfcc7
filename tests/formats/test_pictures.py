"""A recording's pictures keep their pixels, in every encoding."""

import struct

import av
import numpy as np
import pytest
from bag_files import compressed, joints, raw, write_bag
from episode_files import encoded
from scipy import ndimage

import windrow

TOP = {"top": {"topic": "/top"}}
RNG = np.random.default_rng(0)
RGB = RNG.integers(0, 256, (6, 8, 3), np.uint8)
DEPTH = RNG.integers(0, 60_000, (6, 8)).astype(np.uint16) * (RNG.random((6, 8)) > 0.3)
VIDEO = {"foxglove_msgs/msg/CompressedVideo": "builtin_interfaces/Time timestamp\nuint8[] data\nstring format"}


def pictures_of(table, folder, **messages):
    """Each message becomes a topic and a column of its own."""
    table.take(write_bag(folder, [(f"/{name}", *message[1:]) for name, message in messages.items()]))
    served = table.align({name: {"topic": f"/{name}"} for name in messages})
    return {name: served[name][0] for name in messages}


def test_colours_in_every_order_with_padded_rows(table, folder):
    with_alpha = np.dstack([RGB[..., ::-1], RGB[..., 0]])
    served = pictures_of(
        table,
        folder,
        rgb=raw(0, RGB, "rgb8", padding=3),
        bgr=raw(0, RGB[..., ::-1], "8UC3"),
        bgra=raw(0, with_alpha, "bgra8", padding=4),
        deep=raw(0, (RGB.astype(np.uint16) * 257).astype(">u2"), "rgb16"),
        png=compressed(0, encoded(RGB), "bgr8; png compressed bgr8"),
        mono=raw(0, RGB[..., 0], "mono8", padding=1),
    )
    np.testing.assert_array_equal(served.pop("mono"), RGB[..., [0, 0, 0]])
    np.testing.assert_allclose(served.pop("deep"), RGB, atol=1)
    for name, picture in served.items():
        np.testing.assert_array_equal(picture, RGB, name, strict=True)


def test_bayer_is_interpolated_bilinearly(table, folder):
    patterns = ["rggb", "bggr", "gbrg", "grbg"]
    served = pictures_of(table, folder, **{each: raw(0, RGB[..., 0], f"bayer_{each}8") for each in patterns})
    for pattern in patterns:
        sites = np.tile(np.reshape(list(pattern), (2, 2)), (3, 4))
        for channel, colour in enumerate("rgb"):
            kernel = [[0, 1, 0], [1, 4, 1], [0, 1, 0]] if colour == "g" else [[1, 2, 1], [2, 4, 2], [1, 2, 1]]
            wanted = ndimage.convolve(RGB[..., 0] * (sites == colour) / 4, kernel)
            np.testing.assert_allclose(served[pattern][1:-1, 1:-1, channel], wanted[1:-1, 1:-1], atol=0.5)


def test_yuv_has_the_colours_that_ffmpeg_encoded(table, folder):
    colour = np.full((16, 32, 3), [200, 90, 30], np.uint8)
    yuyv = av.VideoFrame.from_ndarray(colour).reformat(format="yuyv422").to_ndarray()
    nv12 = av.VideoFrame.from_ndarray(colour).reformat(format="nv12").to_ndarray()
    nv21 = np.vstack([nv12[:16], nv12[16:].reshape(8, 16, 2)[..., ::-1].reshape(8, 32)])
    planar = {name: raw(0, rows, name, (16, 32)) for name, rows in [("nv12", nv12), ("nv21", nv21)]}
    served = pictures_of(
        table, folder, yuyv=raw(0, yuyv, "yuv422_yuy2"), uyvy=raw(0, yuyv[..., ::-1], "yuv422"), **planar
    )
    for name, picture in served.items():
        np.testing.assert_allclose(picture, colour, atol=2, err_msg=name)


def rvl(depth):
    """Wilson's coding: runs of zeros and of differences, as numbers of three bits to a nibble."""
    numbers, previous, rest = [], 0, depth.ravel().tolist()
    while rest:
        zeros = next((at for at, value in enumerate(rest) if value), len(rest))
        run = rest[zeros : [*rest, 0].index(0, zeros)]
        numbers += [zeros, len(run)]
        for value in run:
            numbers.append(2 * (value - previous) if value >= previous else 2 * (previous - value) - 1)
            previous = value
        rest = rest[zeros + len(run) :]
    nibbles = ""
    for number in numbers:
        digits = [int(digit) for digit in reversed(f"{number:o}")]
        nibbles += "".join(f"{digit + 8:x}" for digit in digits[:-1]) + str(digits[-1])
    words = (int(nibbles[at : at + 8].ljust(8, "0"), 16) for at in range(0, len(nibbles), 8))
    return struct.pack("<II", *depth.shape[::-1]) + b"".join(struct.pack("<I", word) for word in words)


def test_depth_has_its_values_in_every_encoding(table, folder):
    metres = np.where(DEPTH == 0, np.nan, DEPTH / 1000).astype(np.float32)
    head = struct.pack("<iff", 0, 10_100, -1009)
    served = pictures_of(
        table,
        folder,
        little=raw(0, DEPTH, "16UC1", padding=2),
        big=raw(0, DEPTH.astype(">u2"), "mono16"),
        png=compressed(0, head + encoded(DEPTH), "16UC1; compressedDepth png"),
        rvl=compressed(0, head + rvl(DEPTH), "16UC1; compressedDepth rvl"),
        floats=raw(0, metres, "32FC1"),
        inverse=compressed(0, head + encoded(DEPTH), "32FC1; compressedDepth"),
    )
    np.testing.assert_array_equal(served.pop("floats"), metres[..., None], strict=True)
    inverse = np.where(DEPTH == 0, np.nan, 10_100 / (DEPTH + 1009.0))
    np.testing.assert_allclose(served.pop("inverse")[..., 0], inverse, rtol=1e-6)
    for name, picture in served.items():
        np.testing.assert_array_equal(picture, DEPTH[..., None], name, strict=True)
    assert [table.topics()[name]["unit"] for name in ("/png", "/floats")] == ["mm", "m"]


def video(codec, shades, topic="/top", size=64, first=0, **options):
    """Gives the messages, and the shade of each one's own frame."""
    encoder = av.CodecContext.create({"h264": "libx264", "h265": "libx265"}[codec], "w")
    encoder.width, encoder.height, encoder.pix_fmt, encoder.framerate, encoder.gop_size = size, size, "yuv420p", 10, 5
    encoder.options = {"x265-params": "log-level=none:open-gop=0:scenecut=0", "sc_threshold": "0", **options}
    frames = [av.VideoFrame.from_ndarray(np.full((size, size, 3), shade, np.uint8)) for shade in shades]
    for number, frame in enumerate(frames):
        frame.pts = number
    packets = [packet for frame in [*frames, None] for packet in encoder.encode(frame)]
    fields = [{"data": np.frombuffer(bytes(packet), np.uint8), "format": codec} for packet in packets]
    messages = [(topic, (first + step) / 10, *VIDEO, each) for step, each in enumerate(fields)]
    return messages, [shades[packet.pts] for packet in packets]


@pytest.mark.parametrize("codec", ["h264", "h265"])
def test_video_starts_at_its_first_keyframe_beside_other_topics(table, folder, codec):
    top, shades = video(codec, range(20, 230, 10), tune="zerolatency")
    side, side_shades = video(codec, range(230, 20, -10), "/side", tune="zerolatency")
    others = [joints(step / 10, [step]) for step in range(21)] + [
        raw(step, RGB, "rgb8", topic="/still") for step in (0, 2)
    ]
    table.take(write_bag(folder, top[2:] + side + others, definitions=VIDEO))
    assert "with 3 of 19" in table.warned

    version = table.pin(
        align={"fps": 10, "columns": {name: {"topic": f"/{name}"} for name in ("top", "side", "still")}}
    )
    order = RNG.permutation(16)
    batch = version.batch(order.tolist())
    for name, wanted in [("top", shades), ("side", side_shades), ("still", [RGB.mean()] * 21)]:
        served = batch[name].combine_chunks().to_numpy_ndarray().mean((1, 2, 3, 4))
        np.testing.assert_allclose(served, np.array(wanted)[5 + order], atol=3, err_msg=name)


@pytest.mark.parametrize("codec", ["h264", "h265"])
@pytest.mark.parametrize("lost", [7, 10])
def test_video_after_a_lost_message_waits_for_a_keyframe(table, folder, codec, lost):
    messages, shades = video(codec, range(20, 230, 10), tune="zerolatency")
    table.take(write_bag(folder, messages[:lost] + messages[lost + 1 :], definitions=VIDEO))
    assert "an earlier frame that was not recorded" in table.warned

    served = table.align(TOP, max_gap_s=0.05)
    whole = [step for step in range(21) if not lost <= step < lost // 5 * 5 + 5]
    assert served["frame_index"].tolist() == whole
    np.testing.assert_allclose(served["top"].mean((1, 2, 3)), np.array(shades)[whole], atol=3)


def test_video_with_reordered_frames_is_refused_by_name(table, folder):
    messages, shades = video("h264", range(20, 230, 10), bf="2", b_strategy="0")
    assert shades != sorted(shades)
    assert "B-frames" in table.refusal(write_bag(folder, messages, definitions=VIDEO))


@pytest.mark.parametrize("is_video", [False, True])
def test_pictures_that_change_their_size_need_a_resize(table, folder, is_video):
    messages = [raw(step / 10, np.full((size, size, 3), 99, np.uint8), "rgb8") for step, size in enumerate((64, 96))]
    if is_video:
        messages = [video("h264", [99], size=size, first=step)[0][0] for step, size in enumerate((64, 96))]
    table.take(write_bag(folder, messages, definitions=VIDEO))
    assert "'/top' change their size" in table.warned

    with pytest.raises(windrow.WindrowError, match="resize"):
        table.align(TOP)
    served = table.read(align={"fps": 10, "columns": TOP}, images={"top": {"resize": [8, 8]}})
    np.testing.assert_allclose(served["top"], np.full((2, 8, 8, 3), 99), atol=3)


@pytest.mark.parametrize(
    ("message", "named"),
    [
        (raw(0, RGB, "cmyk"), "'cmyk'"),
        (raw(0, RGB, "rgb8", (4000, 8)), "too few"),
        (raw(0, RGB, "rgb8", (2**31, 2**31)), "the size"),
        (compressed(0, b"no picture"), "no sound JPEG"),
        (compressed(0, bytes(12) + rvl(DEPTH)[:20], "16UC1; compressedDepth rvl"), "RVL"),
    ],
)
def test_a_picture_that_cannot_be_read_is_named_and_passed_over(table, folder, message, named):
    sound = raw(0.1, RGB, "rgb8") if message[2].endswith("/Image") else compressed(0.1, encoded(RGB), "png")
    table.take(write_bag(folder, [message, sound]))
    assert all(word in table.warned for word in ("'/top'", "'take'", named))
    np.testing.assert_array_equal(table.align(TOP)["top"], [RGB])
