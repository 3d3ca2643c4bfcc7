"""A stand-in for the module `lerobot_dataset` in openpi's data loader, and its `norm_stats.json`. It needs PyTorch."""

from windrow.openpi.dataset import LeRobotDataset, LeRobotDatasetMetadata
from windrow.openpi.statistics import norm_stats, write_norm_stats

__all__ = ["LeRobotDataset", "LeRobotDatasetMetadata", "norm_stats", "write_norm_stats"]
