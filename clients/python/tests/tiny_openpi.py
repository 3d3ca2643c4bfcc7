"""Runs openpi's scripts with a tiny model in place of pi0. Everything about data is openpi's own.

Usage: tiny_openpi.py statistics SCRIPT REPO_ID, or tiny_openpi.py train SCRIPT CONFIG FLAGS...
"""

import dataclasses
import runpy
import sys

import jax.numpy as jnp
import numpy as np
from flax import nnx
from openpi import transforms
from openpi.models import model
from openpi.training import config, data_loader, optimizer

import windrow.openpi
import windrow.openpi.train

CAMERA = "observation.images.top"


class Tiny(model.BaseModel):
    def __init__(self, settings, rng):
        super().__init__(settings.action_dim, settings.action_horizon, settings.max_token_len)
        self.layer = nnx.Linear(self.action_dim + 3, self.action_horizon * self.action_dim, rngs=nnx.Rngs(rng))

    def sample_actions(self, rng, observation):
        seen = jnp.concatenate([observation.state, observation.images["top"].mean((1, 2))], axis=1)
        return self.layer(seen).reshape(-1, self.action_horizon, self.action_dim)

    def compute_loss(self, rng, observation, actions, *, train=False):
        return jnp.square(self.sample_actions(rng, observation) - actions).mean(-1)


@dataclasses.dataclass(frozen=True)
class TinyConfig(model.BaseModelConfig):
    action_dim: int = 8
    action_horizon: int = 5
    max_token_len: int = 1

    @property
    def model_type(self):
        return model.ModelType.PI0

    def create(self, rng):
        return Tiny(self, rng)

    def inputs_spec(self, *, batch_size=1):
        raise NotImplementedError


def inputs(item):
    assert isinstance(item["prompt"], str)
    image = (np.asarray(item["image"]) * 255).astype(np.uint8).transpose(1, 2, 0)
    return {
        "image": {"top": image},
        "image_mask": {"top": np.True_},
        "state": item["state"],
        "actions": item["actions"],
    }


@dataclasses.dataclass(frozen=True)
class Data(config.DataConfigFactory):
    relative_joints: int = 6

    def create(self, assets_dirs, model_config):
        names = {"image": CAMERA, "state": "observation.state", "actions": "action", "prompt": "prompt"}
        delta = transforms.DeltaActions(transforms.make_bool_mask(self.relative_joints))
        return dataclasses.replace(
            self.create_base_config(assets_dirs, model_config),
            repack_transforms=transforms.Group(inputs=[transforms.RepackTransform(names)]),
            data_transforms=transforms.Group(inputs=[inputs, *([delta] if self.relative_joints else [])]),
            model_transforms=transforms.Group(inputs=[transforms.PadStatesAndActions(model_config.action_dim)]),
            action_sequence_keys=("action",),
            prompt_from_task=True,
        )


def register(repo_id):
    config._CONFIGS_DICT["tiny"] = config.TrainConfig(
        name="tiny",
        model=TinyConfig(),
        data=Data(repo_id=repo_id),
        lr_schedule=optimizer.CosineDecaySchedule(warmup_steps=1, peak_lr=0.03, decay_lr=0.03),
        batch_size=10,
        num_workers=0,
        log_interval=1,
        wandb_enabled=False,
    )


if __name__ == "__main__":
    # Worker processes find the transforms by this module's name.
    import tiny_openpi

    if sys.argv.pop(1) == "statistics":
        tiny_openpi.register(sys.argv[2])
        data_loader.lerobot_dataset = windrow.openpi
        runpy.run_path(sys.argv[1])["main"]("tiny")
    else:
        tiny_openpi.register("absent")
        windrow.openpi.train.main()
