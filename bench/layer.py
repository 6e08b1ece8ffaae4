"""One layer of the benchmark."""

from dataclasses import dataclass, replace

from harness import reference
from harness.ir.dialect import dialect_function
from harness.ir.tosa import tosa_function
from harness.pool import Axis, Pool


@dataclass(frozen=True)
class Layer:
    name: str
    pool: Pool
    channels: int
    spatial: tuple[int, ...]
    batch: int = 1
    dynamic_channels: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} {self.pool.element}"

    @property
    def input_shape(self) -> tuple[int, ...]:
        return self.pool.shape(self.batch, self.spatial, self.channels)

    @property
    def output_shape(self) -> tuple[int, ...]:
        return reference.output_shape(self.pool, self.input_shape)

    @property
    def is_global(self) -> bool:
        return all(axis == Axis() for axis in self.pool.axes)

    @property
    def is_adaptive(self) -> bool:
        return any(axis.outputs > 1 for axis in self.pool.axes)

    @property
    def is_tosa(self) -> bool:
        pool = self.pool
        is_plain = all(axis.dilation == 1 for axis in pool.axes)
        has_kernel = all(axis.kernel for axis in pool.axes) and len(pool.axes) == 2
        return (
            pool.channels_last
            and has_kernel
            and pool.kind != "lp"
            and not pool.numbering
            and pool.element != "i32"
            and is_plain
        )

    def get_list(self, key: str) -> list[int]:
        """One number of each axis. A whole axis has its size as its kernel."""
        numbers = (getattr(axis, key) for axis in self.pool.axes)
        return [n if n is not None else size for n, size in zip(numbers, self.spatial, strict=True)]

    def describe(self) -> str:
        axis = max(reversed(self.pool.axes), key=lambda axis: axis.kernel or 0)
        kind = self.pool.kind.replace("lp", f"L{self.pool.p}")
        if self.is_global or self.is_adaptive:
            return f"{kind} to {axis.outputs}"
        return f"{kind} {axis.kernel}/{axis.stride}/{axis.pad_before}"

    def with_element(self, element: str) -> "Layer":
        accumulator = "i32" if element.startswith("i") else "f32"
        return replace(self, pool=replace(self.pool, element=element, accumulator=accumulator))

    def shrink(self) -> "Layer":
        """The same op on one element, whose time is all that of the call."""
        axes = tuple(Axis(1) if axis.kernel else Axis() for axis in self.pool.axes)
        return Layer(self.name, replace(self.pool, axes=axes), 1, (1,) * len(axes))

    def write(self, dynamic: bool) -> str:
        """In TOSA where that can say it, and else in the pool dialect."""
        write = tosa_function if self.is_tosa else dialect_function
        if not dynamic:
            return write("main", self.pool, self.input_shape, self.output_shape)
        channels = None if self.dynamic_channels else self.channels
        shape = self.pool.shape(None, [None] * len(self.spatial), channels)
        return write("main", self.pool, shape, shape)
