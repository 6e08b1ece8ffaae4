"""A pool and its element type, described apart from any source format."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import ml_dtypes
import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Kind = Literal["max", "avg", "lp"]
AutoPad = Literal["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"]
Numbering = Literal["plane", "row_major", "column_major"]

# By MLIR's name for each.
DTYPES: dict[str, np.dtype[Any]] = {
    "i8": np.dtype(np.int8),
    "ui8": np.dtype(np.uint8),
    "i16": np.dtype(np.int16),
    "i32": np.dtype(np.int32),
    "i64": np.dtype(np.int64),
    "f8E4M3FN": np.dtype(ml_dtypes.float8_e4m3fn),
    "f8E5M2": np.dtype(ml_dtypes.float8_e5m2),
    "f16": np.dtype(np.float16),
    "bf16": np.dtype(ml_dtypes.bfloat16),
    "f32": np.dtype(np.float32),
    "f64": np.dtype(np.float64),
}


@dataclass(frozen=True)
class Axis:
    """The window along one axis. With no kernel, `outputs` windows share it."""

    kernel: int | None = None
    _: KW_ONLY
    stride: int = 1
    dilation: int = 1
    pad_before: int = 0
    pad_after: int = 0
    outputs: int = 1


@dataclass(frozen=True)
class Pool:
    kind: Kind
    element: str
    axes: tuple[Axis, ...]
    _: KW_ONLY
    channels_last: bool = True
    auto_pad: AutoPad = "NOTSET"
    ceil_mode: bool = False
    ignore_nan: bool = False
    numbering: Numbering | None = None
    accumulator: str = "f32"
    zero_points: tuple[int, int] = (0, 0)
    count_include_pad: bool = False
    p: int = 2
    allow_empty: bool = False

    @property
    def is_integer(self) -> bool:
        return DTYPES[self.element].kind in "iu"

    def shape(self, batch: Any, spatial: Any, channels: Any) -> tuple[Any, ...]:
        """Puts sizes in the order of this pool's layout."""
        if self.channels_last:
            return (batch, *spatial, channels)
        return (batch, channels, *spatial)

    def spatial(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        return shape[1:-1] if self.channels_last else shape[2:]
