"""What differs between loaders for NumPy, PyTorch and JAX. The last two are imported only when they are chosen."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from windrow import _buffers

FrameworkName = Literal["torch", "numpy", "jax"]


class Framework:
    """Plain NumPy arrays in one process. The other frameworks change what they need."""

    is_torch = False

    def receiver(self) -> tuple["Framework", Callable[[int], _buffers.Bytes]]:
        """For one response: what makes its arrays, and what gives the memory for its body."""
        return self, _buffers.allocate

    def array(self, values: NDArray[Any]) -> Any:
        return values

    def pictures(self, frames: NDArray[Any]) -> Any:
        """Takes frames with their channels last."""
        return frames

    def is_array(self, value: Any) -> bool:
        return isinstance(value, np.ndarray)

    def concatenate(self, arrays: Sequence[Any]) -> Any:
        return np.concatenate(arrays)

    def stack(self, values: Sequence[Any]) -> Any:
        """One array if all have one shape, and else the list."""
        arrays = [np.asarray(value) for value in values]
        return np.stack(arrays) if len({array.shape for array in arrays}) == 1 else list(values)

    def padded(self, flat: Any, mask: NDArray[np.bool_], value: float) -> Any:
        """Spreads values over the true places of a mask, and fills the others."""
        result = np.full((*mask.shape, *flat.shape[1:]), value, flat.dtype)
        result[mask] = flat
        return result

    def ranks(self) -> tuple[int, int]:
        """This process's rank, and the number of ranks."""
        return 0, 1

    @property
    def shards(self) -> int:
        """The number of equal pieces into which one rank's share of a batch is cut."""
        return 1

    def shared_key(self) -> str:
        """Returns the same idempotency key on all ranks, so that they create one run and all see any error."""
        return str(uuid.uuid4())

    def padded_length(self, longest: int) -> int:
        """The length to pad ragged lists to, given this rank's longest."""
        return longest

    def place(self, value: Any, name: str) -> Any:
        """Puts a finished batch, or the column `name` of it, where the trainer wants it."""
        return value


class Torch(Framework):
    is_torch = True

    def array(self, values: NDArray[Any]) -> Any:
        import torch

        return torch.from_numpy(values)

    def pictures(self, frames: NDArray[Any]) -> Any:
        return self.array(frames).movedim(-1, -3)

    def is_array(self, value: Any) -> bool:
        import torch

        return torch.is_tensor(value)

    def concatenate(self, arrays: Sequence[Any]) -> Any:
        import torch

        return torch.cat(list(arrays))

    def stack(self, values: Sequence[Any]) -> Any:
        import torch

        tensors = [torch.as_tensor(value) for value in values]
        return torch.stack(tensors) if len({tensor.shape for tensor in tensors}) == 1 else list(values)

    def padded(self, flat: Any, mask: NDArray[np.bool_], value: float) -> Any:
        result = flat.new_full((*mask.shape, *flat.shape[1:]), value)
        result[self.array(mask)] = flat
        return result

    def ranks(self) -> tuple[int, int]:
        from torch import distributed

        if distributed.is_available() and distributed.is_initialized():
            return distributed.get_rank(), distributed.get_world_size()
        return 0, 1

    def shared_key(self) -> str:
        from torch import distributed

        key = [super().shared_key()]
        if self.ranks()[1] > 1:
            distributed.broadcast_object_list(key, src=0)
        return key[0]


class PinnedTorch(Torch):
    """Receives a response in page-locked memory, from which a GPU copies without waiting."""

    _body: Any = None

    def receiver(self) -> tuple[Framework, Callable[[int], _buffers.Bytes]]:
        own = PinnedTorch()
        return own, own._allocate

    def _allocate(self, size: int) -> _buffers.Bytes:
        import torch

        self._body = torch.empty(size, dtype=torch.uint8, pin_memory=torch.cuda.is_available())
        return np.asarray(self._body.numpy())

    def array(self, values: NDArray[Any]) -> Any:
        """A view of the body's own tensor, so that PyTorch keeps that memory until a copy from it has ended."""
        plain = super().array(values)
        start = -1 if self._body is None else values.ctypes.data - self._body.data_ptr()
        if start < 0 or start >= len(self._body) or not values.size or not values.flags.c_contiguous:
            return plain
        return self._body[start : start + values.nbytes].view(plain.dtype).view(values.shape)


class Jax(Framework):
    """Fetches and transforms as NumPy, and only then moves each array to the devices, cut along the samples."""

    def __init__(self, sharding: Any = None) -> None:
        import jax

        mesh = jax.sharding.Mesh(jax.devices(), ("batch",))
        self._sharding = sharding or jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("batch"))

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process gets plain NumPy, since starting JAX there would take the GPUs' memory."""
        return Framework, ()

    def ranks(self) -> tuple[int, int]:
        import jax

        return jax.process_index(), jax.process_count()

    @property
    def shards(self) -> int:
        slices = self._sharding.addressable_devices_indices_map((self._sharding.num_devices,))
        return len({index[0].start for index in slices.values()})

    def shared_key(self) -> str:
        from jax.experimental import multihost_utils

        key = multihost_utils.broadcast_one_to_all(np.frombuffer(uuid.uuid4().bytes, np.uint8))
        return str(uuid.UUID(bytes=np.asarray(key, np.uint8).tobytes()))

    def padded_length(self, longest: int) -> int:
        """The ranks' shares are pieces of one array, so they must agree."""
        from jax.experimental import multihost_utils

        return int(np.max(multihost_utils.process_allgather(np.int32(longest))))

    def place(self, value: Any, name: str) -> Any:
        import jax

        if isinstance(value, dict):
            return {key: self.place(each, str(key)) for key, each in value.items()}
        if isinstance(value, tuple):
            parts = [self.place(each, name) for each in value]
            return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)
        if not hasattr(value, "__array__"):
            return value
        array = np.asarray(value)
        narrowed = array.astype(jax.dtypes.canonicalize_dtype(array.dtype), copy=False)
        if array.dtype.kind in "iu" and narrowed is not array and not np.array_equal(narrowed, array):
            raise ValueError(
                f"'{name}' holds {array[narrowed != array][0]}, which JAX's {narrowed.dtype} cannot. Set"
                " jax_enable_x64, or leave the column out."
            )
        if len(array) % self.shards:
            raise ValueError(
                f"This rank's {len(array)} samples cannot be cut evenly for {self.shards} devices. Use a batch_size"
                " that is a multiple of the number of all devices, and drop_last=True."
            )
        return jax.make_array_from_process_local_data(self._sharding, narrowed)


def framework_named(name: FrameworkName, sharding: Any, pin_memory: bool) -> Framework:
    if name not in ("torch", "numpy", "jax"):
        raise ValueError(f"framework is {name!r}. Give 'torch', 'numpy' or 'jax'.")
    if sharding is not None and name != "jax":
        raise ValueError(f"sharding is given, and framework is '{name}'. Add framework='jax'.")
    if pin_memory and name != "torch":
        raise ValueError(f"pin_memory is for PyTorch, and framework is '{name}'. Leave it out.")
    if pin_memory:
        return PinnedTorch()
    return Jax(sharding) if name == "jax" else Torch() if name == "torch" else Framework()
