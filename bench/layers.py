"""The layers that the benchmark times."""

from dataclasses import dataclass, replace
from typing import Literal

from harness import reference
from harness.pool import Axis, Pool
from harness.tosa import tosa_function


@dataclass(frozen=True)
class Layer:
    name: str
    kind: Literal["max", "avg"]
    size: tuple[int, int, int]
    kernel: int
    stride: int
    pads: tuple[int, int] = (0, 0)
    element: str = "f32"
    batch: int = 1
    ignore_nan: bool = False
    dynamic_channels: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} {self.element}"

    @property
    def pool(self) -> Pool:
        axis = Axis(self.kernel, self.stride, 1, *self.pads)
        return Pool(
            self.kind,
            self.element,
            (axis, axis),
            ignore_nan=self.ignore_nan,
            accumulator="i32" if self.element.startswith("i") else "f32",
        )

    @property
    def input_shape(self) -> tuple[int, ...]:
        return (self.batch, *self.size)

    @property
    def output_shape(self) -> tuple[int, ...]:
        sizes = reference.output_sizes(self.pool, self.size[:2])
        return (self.batch, *sizes, self.size[2])

    def as_tosa(self, dynamic: bool) -> str:
        if not dynamic:
            return tosa_function("pool", self.pool, self.input_shape, self.output_shape)
        shape = (None, None, None, None if self.dynamic_channels else self.size[2])
        return tosa_function("pool", self.pool, shape, shape)


def _in_both_types(*layers: Layer) -> list[Layer]:
    return [replace(each, element=t) for t in ("f32", "i8") for each in layers]


_STEM = Layer("ResNet stem", "max", (112, 112, 64), 3, 2, (1, 0))
_VGG = Layer("VGG", "max", (112, 112, 128), 2, 2)
_GOOGLENET = Layer("GoogLeNet", "max", (28, 28, 192), 3, 1, (1, 1))
_SPP = Layer("YOLO SPP", "max", (19, 19, 512), 13, 1, (6, 6))
_INCEPTION = Layer("Inception", "avg", (35, 35, 256), 3, 1, (1, 1))

MAIN = _in_both_types(
    _STEM,
    _VGG,
    _GOOGLENET,
    Layer("YOLO SPPF", "max", (20, 20, 256), 5, 1, (2, 2)),
    _SPP,
    Layer("Heatmap peaks", "max", (128, 128, 3), 3, 1, (1, 1)),
    _INCEPTION,
    Layer("DenseNet", "avg", (56, 56, 128), 2, 2),
    Layer("ResNet head", "avg", (7, 7, 2048), 7, 1),
    Layer("Squeeze-excite", "avg", (28, 28, 72), 28, 1),
)

SHAPES = _in_both_types(
    Layer("Mask dilation", "max", (97, 131, 1), 7, 1, (3, 3)),
    Layer("Grey halving", "max", (200, 302, 1), 2, 2),
    Layer("RGB halving", "avg", (224, 224, 3), 2, 2),
    Layer("RGB blur", "avg", (75, 101, 3), 5, 1, (2, 2)),
    Layer("LeNet", "avg", (28, 28, 6), 2, 2),
    Layer("Narrow", "max", (63, 47, 13), 3, 2),
    Layer("ShuffleNet stem", "max", (112, 112, 24), 3, 2, (1, 0)),
    Layer("ShuffleNet skip", "avg", (55, 55, 40), 3, 2, (1, 1)),
    Layer("AlexNet", "max", (55, 55, 96), 3, 2),
    Layer("Inception side", "avg", (17, 17, 768), 5, 3),
    Layer("Wide blur", "avg", (33, 29, 100), 9, 1, (4, 4)),
    Layer("Pyramid", "avg", (60, 60, 131), 10, 10),
    Layer("Global max", "max", (13, 13, 1000), 13, 1),
    Layer("Small batch", "max", (8, 8, 250), 2, 2, batch=8),
)

TYPES = [
    *(
        replace(layer, element=element)
        for element in ("f16", "bf16", "i16")
        for layer in (_STEM, _INCEPTION)
    ),
    replace(_STEM, name="ResNet stem, NaN ignored", ignore_nan=True),
    *_in_both_types(
        replace(_STEM, name="ResNet stem, dynamic C", dynamic_channels=True),
        replace(_INCEPTION, name="Inception, dynamic C", dynamic_channels=True),
    ),
]

PARALLEL = _in_both_types(
    _STEM,
    _VGG,
    _SPP,
    _INCEPTION,
    replace(_GOOGLENET, name="GoogLeNet, batch 8", batch=8),
    Layer("Large global", "avg", (56, 56, 512), 56, 1),
    replace(_STEM, name="Large stem", size=(320, 320, 64)),
    replace(_SPP, name="Large SPP", size=(64, 64, 512)),
    replace(_INCEPTION, name="Large Inception", size=(99, 99, 256)),
)

WINDOWS = [
    Layer(f"{kind} {k}x{k}", kind, (64, 64, 64), k, 1, (k // 2, k // 2))
    for kind in ("max", "avg")
    for k in (3, 5, 9, 17, 33)
]
