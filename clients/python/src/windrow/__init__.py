"""Windrow's client. `Transforms` needs only NumPy, and PyTorch is imported only by what returns its tensors."""

import importlib
from typing import TYPE_CHECKING, Any

from windrow.errors import RowError, StateMismatchError, TransformsError, WindrowError, WindrowWarning
from windrow.text import text_parts
from windrow.transforms import Transforms

if TYPE_CHECKING:
    from windrow.client import Client
    from windrow.version import Version
else:

    def __getattr__(name: str) -> Any:
        """Imports the rest on first use, since it needs pyarrow, which a robot may lack."""
        if name not in ("Client", "client", "Version", "version"):
            raise AttributeError(f"module 'windrow' has no attribute '{name}'")
        module = importlib.import_module(f"windrow.{name.lower()}")
        return module if name.islower() else getattr(module, name)


__all__ = [
    "Client",
    "RowError",
    "StateMismatchError",
    "Transforms",
    "TransformsError",
    "Version",
    "WindrowError",
    "WindrowWarning",
    "text_parts",
]
