"""The quicker kernels give the very pixels that torchvision gives."""

import pytest
import torch
from torchvision.transforms import v2

from windrow.lerobot import _kernels

TRANSFORMS = {
    "hue": v2.ColorJitter(hue=0.5),
    "blur": v2.RandomAdjustSharpness(0.37, p=1),
    "sharpen": v2.RandomAdjustSharpness(1.9, p=1),
    "affine": v2.RandomAffine(30, (0.1, 0.1), (0.8, 1.2), 10),
    "affine with a fill": v2.RandomAffine(30, fill=9),
    "bilinear affine": v2.RandomAffine(30, interpolation=v2.InterpolationMode.BILINEAR),
    "a chain": v2.Compose([v2.ColorJitter(0.2, 0.2, 0.5, 0.05), v2.RandomCrop(2), v2.RandAugment()]),
}


@pytest.mark.parametrize("name", TRANSFORMS)
@pytest.mark.parametrize("shape", [(3, 61, 83), (2, 3, 17, 40), (1, 9, 9), (3, 2, 50)])
@pytest.mark.parametrize("levels", [4, 256, None], ids=["few colours", "noise", "floats"])
def test_pixels_are_those_of_torchvision(name, shape, levels):
    for seed in range(4):
        torch.manual_seed(seed)
        frames = torch.rand(shape) if levels is None else (torch.randint(levels, shape) * (255 // (levels - 1))).byte()
        untouched = frames.clone()
        torch.manual_seed(seed)
        expected = TRANSFORMS[name](frames)
        torch.manual_seed(seed)

        result = _kernels.apply(TRANSFORMS[name], frames)

        assert type(result) is torch.Tensor
        assert torch.equal(result, expected)
        assert torch.equal(frames, untouched)
