"""Quicker ways to the same pixels, for the three augmentations that take most of LeRobot's time.

torchvision chooses a kernel by a picture's class. So LeRobot's transforms, their random draws and all other kernels
stay as they are.
"""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torchvision import tv_tensors
from torchvision.transforms import InterpolationMode
from torchvision.transforms.v2 import functional

_scratch = threading.local()


class _Frames(tv_tensors.Image):  # type: ignore[misc]
    """Pictures for which the kernels below are chosen."""


def apply(transform: Callable[[torch.Tensor], torch.Tensor], frames: torch.Tensor) -> torch.Tensor:
    """Gives what `transform(frames)` gives, for a transform that is built on torchvision's second version."""
    return transform(frames.as_subclass(_Frames)).as_subclass(torch.Tensor)


def _kernel_for(original: Callable[..., torch.Tensor]) -> Callable[[Callable[..., torch.Tensor]], None]:
    def register(kernel: Callable[..., torch.Tensor]) -> None:
        def choose(frames: _Frames, **options: Any) -> torch.Tensor:
            plain = frames.as_subclass(torch.Tensor)
            is_rgb = plain.dtype == torch.uint8 and plain.shape[-3] == 3 and min(plain.shape[-2:]) > 2
            return (kernel if is_rgb else original)(plain, **options).as_subclass(_Frames)

        functional.register_kernel(original, _Frames)(choose)

    return register


def _packed(frames: torch.Tensor) -> NDArray[np.int32]:
    """Each pixel as one number of 24 bits, without the axis of channels."""
    red, green, blue = np.moveaxis(frames.numpy(), -3, 0)
    colours: NDArray[np.int32] = red.astype(np.int32)
    for channel in green, blue:
        colours <<= 8
        colours |= channel
    return colours


def _unpacked(colours: NDArray[np.int32]) -> torch.Tensor:
    return torch.from_numpy(np.stack([(colours >> shift).astype(np.uint8) for shift in (16, 8, 0)], axis=-3))


@_kernel_for(functional.adjust_hue)
def _hue(frames: torch.Tensor, hue_factor: float) -> torch.Tensor:
    """Turns each colour once. A camera's picture has about a tenth as many colours as pixels."""
    if not hasattr(_scratch, "by_colour"):
        _scratch.by_colour = np.empty(1 << 24, np.int32)
    by_colour, packed = _scratch.by_colour, _packed(frames)
    colours = packed.ravel().astype(np.intp)
    # Of the pixels with one colour, a single one finds its own number here afterwards.
    numbers = np.arange(len(colours), dtype=np.int32)
    by_colour[colours] = numbers
    palette = packed.ravel()[by_colour.take(colours) == numbers]
    by_colour[palette] = _packed(functional.adjust_hue(_unpacked(palette[None]), hue_factor))[0]
    return _unpacked(by_colour.take(colours).reshape(packed.shape))


@_kernel_for(functional.adjust_sharpness)
def _sharpness(frames: torch.Tensor, sharpness_factor: float) -> torch.Tensor:
    """Blurs in integers. The weights are thirteenths, so no sum is near enough to a half to round differently."""
    if sharpness_factor < 0:
        raise ValueError(f"sharpness_factor is {sharpness_factor}. Give 0 or more.")
    levels = frames.numpy().astype(np.int16)
    inner = levels[..., 1:-1, 1:-1]
    rows = levels[..., :-2, :] + levels[..., 1:-1, :] + levels[..., 2:, :]
    blurred = (rows[..., :-2] + rows[..., 1:-1] + rows[..., 2:] + 4 * inner + 6) // 13
    result = frames.to(torch.float32)
    result[..., 1:-1, 1:-1].add_(torch.from_numpy(blurred - inner).to(torch.float32), alpha=1.0 - sharpness_factor)
    return result.clamp_(0, 255).to(torch.uint8)


@_kernel_for(functional.affine)
def _affine(frames: torch.Tensor, **options: Any) -> torch.Tensor:
    """Moves whole pixels as one channel, since a float32 holds 24 bits exactly."""
    moved: torch.Tensor
    if options.get("interpolation") != InterpolationMode.NEAREST or np.any(options.get("fill") or 0):
        moved = functional.affine(frames, **options)
        return moved
    colours = torch.from_numpy(_packed(frames)).to(torch.float32).unsqueeze(-3)
    moved = functional.affine(colours, **{**options, "fill": None})
    return _unpacked(moved.squeeze(-3).to(torch.int32).numpy())
