"""A version's transforms and their inverse, in NumPy alone, for use on a robot."""

from windrow.transforms._document import Transforms

__all__ = ["Transforms"]
