"""The cells that the network learns from, drawn or photographed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A crop is SIDE pixels square, with a cell of CELL pixels in its middle.
SIDE = 64
CELL = 40

# What a cell may hold, in the order of the network's outputs.
SYMBOLS = ["", *map(str, range(1, 17)), *"ABCDEFG", "0"]
MARKINGS = ["cage", "line", "sign"]
UNKNOWN = -1
# In place of a symbol: one that is none of those, so that the network should not be sure.
FOREIGN = -2
# In place of a cage's total: the corner has none.
NO_TOTAL = 0


@dataclass
class Sample:
    """One cell."""

    crop: Array
    symbol: int
    handwritten: int  # 0, 1 or UNKNOWN
    ink: float  # the contrast of the strong digits in the same grid
    markings: list[bool] = field(default_factory=lambda: [False] * len(MARKINGS))
    total: int = UNKNOWN  # known only if the crop is the enlarged corner of a cell


def save(samples: list[Sample], path: Path) -> None:
    """Writes one array for each field."""
    names = Sample.__dataclass_fields__
    columns: dict[str, Any] = {name: [getattr(it, name) for it in samples] for name in names}
    np.savez(path, **columns)
