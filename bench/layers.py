"""The layers that the benchmark times, by group."""

from dataclasses import replace
from typing import Any

from harness.pool import Axis, Kind, Pool
from layer import Layer


def _window(kernel: int, stride: int, pad: int = 0, after: int | None = None) -> Axis:
    after = pad if after is None else after
    return Axis(kernel, stride=stride, pad_before=pad, pad_after=after)


def _last(name: str, kind: Kind, size: tuple[int, ...], axis: Axis, **more: Any) -> Layer:
    """`size` is the spatial sizes, then the channels."""
    pool = Pool(kind, "f32", (axis,) * (len(size) - 1), **more)
    return Layer(name, pool, size[-1], size[:-1])


def _first(name: str, kind: Kind, size: tuple[int, ...], axis: Axis, **more: Any) -> Layer:
    """`size` is the channels, then the spatial sizes."""
    pool = Pool(kind, "f32", (axis,) * (len(size) - 1), channels_last=False, **more)
    return Layer(name, pool, size[0], size[1:])


def _in_types(elements: list[str], *layers: Layer) -> list[Layer]:
    return [layer.with_element(element) for element in elements for layer in layers]


_HALVE, _THREE, _STRIDED = _window(2, 2), _window(3, 1, 1), _window(3, 2, 1)
_BOTH = ["f32", "i8"]

_STEM = _last("ResNet stem", "max", (112, 112, 64), _window(3, 2, 1, 0))
_VGG = _last("VGG", "max", (112, 112, 128), _HALVE)
_SPP = _last("YOLO SPP", "max", (19, 19, 512), _window(13, 1, 6))
_INCEPTION = _last("Inception", "avg", (35, 35, 256), _THREE)

CHANNELS_LAST = _in_types(
    _BOTH,
    _STEM,
    _VGG,
    _last("GoogLeNet", "max", (28, 28, 192), _THREE),
    _last("YOLO SPPF", "max", (20, 20, 256), _window(5, 1, 2)),
    _SPP,
    _last("Heatmap peaks", "max", (128, 128, 3), _THREE),
    _INCEPTION,
    _last("DenseNet", "avg", (56, 56, 128), _HALVE),
    _last("ResNet head", "avg", (7, 7, 2048), _window(7, 1)),
    _last("Squeeze-excite", "avg", (28, 28, 72), _window(28, 1)),
)


def _tosa(name: str, kind: Kind, shape: tuple[int, ...], rows: Axis, columns: Axis) -> Layer:
    return Layer(name, Pool(kind, "f32", (rows, columns)), shape[3], shape[1:3], shape[0])


# What the named ops are timed on inside IREE.
NAMED = CHANNELS_LAST + _in_types(
    _BOTH,
    _last("SPP 9", "max", (20, 20, 256), _window(9, 1, 4)),
    _last("Dilate", "max", (96, 96, 32), _window(15, 1, 7)),
    _last("Mask dilate", "max", (192, 192, 1), _window(11, 1, 5)),
    _last("Keypoints", "max", (120, 160, 2), _window(9, 1, 4)),
    _last("Context", "avg", (40, 40, 128), _window(9, 1, 4)),
    _last("Local mean", "avg", (64, 64, 64), _window(13, 1, 6)),
    _last("Box blur", "avg", (128, 128, 3), _window(21, 1, 10)),
    _last("Strided context", "avg", (65, 65, 64), _window(17, 2, 8)),
    _last("Wide stem", "max", (57, 57, 96), _window(9, 2, 4)),
    _last("Halo", "max", (28, 28, 128), _window(11, 1, 5)),
    _last("Smooth", "avg", (35, 35, 192), _window(15, 1, 7)),
    _last("Mid max", "max", (48, 48, 64), _window(7, 1, 3)),
    _last("RGB halve", "avg", (224, 224, 3), _HALVE),
    _last("Gray stem", "max", (129, 129, 1), _STRIDED),
    _tosa("Batched stem", "max", (8, 57, 57, 32), _STRIDED, _STRIDED),
    _tosa("Batched head", "avg", (16, 7, 7, 512), _window(7, 1), _window(7, 1)),
    _tosa("Audio, along the width", "max", (1, 1, 4000, 64), _window(1, 1), _window(4, 4)),
    _tosa("Audio, along the height", "max", (1, 4000, 1, 64), _window(4, 4), _window(1, 1)),
    _tosa("Envelope", "max", (4, 1, 2000, 16), _window(1, 1), _window(101, 1, 50)),
    _tosa("Trend", "avg", (4, 512, 1, 32), _window(25, 1, 12), _window(1, 1)),
    _tosa("Column", "max", (1, 64, 48, 32), _window(5, 1, 2), _window(1, 1)),
)

PLANAR = [
    _first("ResNet stem", "max", (64, 112, 112), _STRIDED),
    _first("VGG", "max", (128, 112, 112), _HALVE),
    _first("VGG, late", "max", (512, 14, 14), _HALVE),
    _first("GoogLeNet", "max", (480, 14, 14), _THREE),
    _first("YOLO SPPF", "max", (256, 20, 20), _window(5, 1, 2)),
    _first("Inception", "avg", (256, 35, 35), _THREE),
    _first("Inception, late", "avg", (1280, 8, 8), _THREE),
    _first("DenseNet", "avg", (128, 56, 56), _HALVE),
    _first("Audio", "max", (128, 4000), _window(4, 4)),
    _first("Envelope", "max", (16, 4000), _window(101, 1, 50)),
    _first("GoogLeNet, last", "max", (832, 7, 7), _THREE),
    _first("AlexNet, late", "max", (256, 13, 13), _window(3, 2)),
    _first("ShuffleNet skip", "avg", (240, 28, 28), _STRIDED),
    _first("YOLO SPP", "max", (512, 13, 13), _window(9, 1, 4)),
    _first("Inception side", "avg", (768, 17, 17), _window(5, 3)),
    _first("Smoothing", "avg", (64, 1000), _window(5, 1, 2)),
    _first("Trend", "avg", (512, 96), _window(25, 1, 12)),
]

GLOBAL = [
    _first("ResNet head", "avg", (2048, 7, 7), Axis()),
    _first("Squeeze-excite", "avg", (96, 56, 56), Axis()),
    _first("PointNet", "max", (1024, 1024), Axis()),
    _first("SqueezeNet head", "avg", (1000, 13, 13), Axis()),
    _first("CBAM", "max", (512, 14, 14), Axis()),
]

VOLUMES = [
    _first("C3D", "max", (64, 16, 56, 56), _HALVE),
    _first("I3D", "max", (96, 8, 28, 28), _THREE),
    _first("3-D DenseNet", "avg", (32, 32, 32, 32), _HALVE),
    _first("3-D ResNet stem", "max", (64, 16, 56, 56), _STRIDED),
]

INDICES = [
    _first("SegNet", "max", (64, 112, 112), _HALVE, numbering="plane"),
    _first("ResNet stem", "max", (64, 112, 112), _STRIDED, numbering="plane"),
    _first("SegNet, late", "max", (512, 28, 28), _HALVE, numbering="plane"),
]

NORMS = [
    _first("L2", "lp", (64, 56, 56), _window(3, 2)),
    _first("FaceNet", "lp", (256, 28, 28), _THREE),
    _first("L1", "lp", (128, 28, 28), _HALVE, p=1),
    _first("L3", "lp", (64, 56, 56), _HALVE, p=3),
]

ADAPTIVE = [
    _first("PSPNet", "avg", (512, 65, 65), Axis(outputs=6)),
    _first("VGG head", "avg", (512, 10, 13), Axis(outputs=7)),
    _first("Region", "max", (256, 20, 30), Axis(outputs=7)),
]

# As torch-mlir exports them.
EXPORTS = [
    _first("MaxPool2d(3, 2, 1)", "max", (64, 112, 112), _STRIDED),
    _first("MaxPool2d(2)", "max", (64, 55, 55), _HALVE),
    _first("AvgPool2d(3, 1, 1)", "avg", (256, 35, 35), _THREE, count_include_pad=True),
    _first("AvgPool2d(2)", "avg", (128, 56, 56), _HALVE),
    _first("AdaptiveAvgPool2d(1)", "avg", (1000, 13, 13), Axis()),
]

# Each name lists the ops of its block.
FLOAT_BLOCKS = [
    _first("ReLU, pool", "max", (128, 112, 112), _HALVE),
    _first("Norm, ReLU, pool", "max", (64, 112, 112), _STRIDED),
    _first("Norm, ReLU, pool", "avg", (1024, 7, 7), Axis()),
    _first("Norm, leaky ReLU, pool", "max", (32, 208, 208), _HALVE),
    _first("Pool, norm, ReLU", "avg", (128, 56, 56), _HALVE),
]

TILED = [_STEM, _STEM.with_element("i8"), replace(PLANAR[0], name="First, ResNet stem")]

SHAPES = _in_types(
    _BOTH,
    _last("Mask dilation", "max", (97, 131, 1), _window(7, 1, 3)),
    _last("Grey halving", "max", (200, 302, 1), _HALVE),
    _last("RGB halving", "avg", (224, 224, 3), _HALVE),
    _last("RGB blur", "avg", (75, 101, 3), _window(5, 1, 2)),
    _last("RGB thumbnail", "avg", (223, 223, 3), _window(5, 5, 1)),
    _last("LeNet", "avg", (28, 28, 6), _HALVE),
    _last("Narrow", "max", (63, 47, 13), _window(3, 2)),
    _last("ShuffleNet stem", "max", (112, 112, 24), _window(3, 2, 1, 0)),
    _last("ShuffleNet skip", "avg", (55, 55, 40), _STRIDED),
    _last("AlexNet", "max", (55, 55, 96), _window(3, 2)),
    _last("Inception side", "avg", (17, 17, 768), _window(5, 3)),
    _last("Wide blur", "avg", (33, 29, 100), _window(9, 1, 4)),
    _last("Pyramid", "avg", (60, 60, 131), _window(10, 10)),
    _last("Global max", "max", (13, 13, 1000), _window(13, 1)),
    replace(_last("Small batch", "max", (8, 8, 250), _HALVE), batch=8),
)

TYPES = [
    *_in_types(["f16", "bf16", "i16"], _STEM, _INCEPTION),
    replace(_STEM, name="NaN ignored", pool=replace(_STEM.pool, ignore_nan=True)),
    replace(_STEM, name="Dynamic C, stem", dynamic_channels=True),
    replace(_INCEPTION, name="Dynamic C, Inception", dynamic_channels=True),
    replace(
        _last("Dynamic C, mask", "max", (97, 131, 2), _window(11, 1, 5)), dynamic_channels=True
    ),
    _last("Last, 3-D", "max", (8, 28, 28, 96), _THREE),
    _last("Last, indices", "max", (112, 112, 64), _HALVE, numbering="plane"),
    _last("Last, L2", "lp", (56, 56, 64), _window(3, 2)),
    _last("Last, adaptive", "avg", (65, 65, 512), Axis(outputs=6)),
    *_in_types(
        ["i8", "f16"],
        *(replace(each, name=f"First, {each.name}") for each in (PLANAR[0], PLANAR[5], GLOBAL[1])),
    ),
]

# The large layers of each group.
PARALLEL = [
    *_in_types(
        _BOTH,
        replace(_STEM, name="Last, stem", spatial=(320, 320)),
        replace(_SPP, name="Last, SPP", spatial=(64, 64)),
        replace(_INCEPTION, name="Last, Inception", spatial=(99, 99)),
        _last("Last, global", "avg", (56, 56, 512), _window(56, 1)),
    ),
    *(replace(each, name=f"First, {each.name}") for each in (*PLANAR[:2], PLANAR[5])),
    _first("Global", "avg", (512, 56, 56), Axis()),
    *VOLUMES[:2],
    INDICES[0],
    replace(NORMS[0], spatial=(112, 112)),
    ADAPTIVE[0],
]

WINDOWS = [
    _last(f"{kind} {k}x{k}", kind, (64, 64, 64), _window(k, 1, k // 2))
    for kind in ("max", "avg")
    for k in (3, 5, 9, 17, 33)
]


def _tiny(name: str, kind: Kind, size: tuple[int, int, int], axis: Axis | None = None) -> Layer:
    """With no `axis`, the pool is global."""
    layer = _last(name, kind, size, axis or Axis()).with_element("i8")
    axes = tuple(axis or _window(n, 1) for n in size[:2])
    return replace(layer, pool=replace(layer.pool, axes=axes))


# Layers for a Cortex-M beyond those in peers.csv.
MICROCONTROLLER = [
    _tiny("Grey", "max", (28, 28, 1), _HALVE),
    _tiny("Grey blur", "avg", (20, 20, 1), _THREE),
    _tiny("Stereo", "max", (15, 21, 2), _STRIDED),
    _tiny("RGB", "avg", (32, 32, 3), _HALVE),
    _tiny("Odd", "max", (13, 13, 27), _STRIDED),
    _tiny("Odd blur", "avg", (11, 11, 43), _STRIDED),
    _tiny("Wide", "max", (12, 12, 24), _window(5, 1, 2)),
    _tiny("Wide blur", "avg", (14, 14, 20), _window(5, 3)),
    _tiny("Narrow head", "avg", (12, 12, 5)),
    _tiny("Odd head", "avg", (7, 7, 100)),
    _tiny("Deep head", "avg", (4, 4, 320)),
    _tiny("Max head", "max", (6, 6, 70)),
]

# What is compared with the peers.
GROUPS = {
    "channels-last": CHANNELS_LAST,
    "channels-first": PLANAR,
    "global": GLOBAL,
    "3-d": VOLUMES,
    "indices": INDICES,
    "norms": NORMS,
    "adaptive": ADAPTIVE,
    "shapes": SHAPES,
    "types": TYPES,
}
