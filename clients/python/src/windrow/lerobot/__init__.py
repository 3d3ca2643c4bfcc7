"""A stand-in for `LeRobotDataset`. It needs PyTorch, but not LeRobot."""

from windrow.lerobot.dataset import WindrowDataset

__all__ = ["WindrowDataset"]
