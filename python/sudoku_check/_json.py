"""Python's values as JSON, which is how the library reads anything that has keys."""

import json
from collections.abc import Mapping
from typing import Any


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else f"<{type(value).__name__}>"


text = json.JSONEncoder(default=_plain).encode
