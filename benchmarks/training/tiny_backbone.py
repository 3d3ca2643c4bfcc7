"""Runs a trainer's module with one small convolution in place of ACT's ResNet. Usage: MODULE FLAGS..."""

import importlib
import sys

import torch
import torchvision


class Tiny(torch.nn.Module):
    """Has the two parts of a ResNet that ACT looks for."""

    def __init__(self, **_options: object) -> None:
        super().__init__()
        self.layer4 = torch.nn.Conv2d(3, 8, kernel_size=4, stride=160)
        self.fc = torch.nn.Linear(8, 1)


if __name__ == "__main__":
    torchvision.models.resnet18 = Tiny
    importlib.import_module(sys.argv.pop(1)).main()
