"""Writes calls of Torch's pools, as torch-mlir prints them in generic form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from harness.ir.function import Function, Value, tensor_type
from harness.ir.onnx import format_attributes

Sizes = tuple[int | None, ...]


@dataclass(frozen=True)
class RunTime:
    """An int that the function reads from an argument of its own."""

    value: int


@dataclass
class Call:
    name: str
    parameters: list[object]
    element: str
    shape: tuple[int, ...]

    @property
    def result_elements(self) -> list[str]:
        has_indices = "indices" in self.name or "adaptive_max" in self.name
        return [self.element, "si64"] if has_indices else [self.element]


def value_tensor(shape: Sizes, element: str) -> str:
    sizes = ",".join("?" if size is None else str(size) for size in shape)
    return f"!torch.vtensor<[{sizes}],{element}>"


def _add_parameter(function: Function, value: object) -> Value:
    if isinstance(value, list):
        entries = [_add_parameter(function, entry) for entry in value]
        op = "torch.prim.ListConstruct"
        return function.add_generic(op, entries, ["!torch.list<int>"])[0]
    if isinstance(value, RunTime):
        holder = function.add_argument("tensor<i64>")
        integer = function.add(f"tensor.extract {holder.name}[] : {holder.type}", "i64")
        return function.add_generic("torch_c.from_i64", [integer], ["!torch.int"])[0]
    if value is None:
        return function.add_generic("torch.constant.none", [], ["!torch.none"])[0]
    kind, properties = type(value).__name__, f"<{{value = {str(value).lower()}}}>"
    op = f"torch.constant.{kind}"
    return function.add_generic(op, [], [f"!torch.{kind}"], properties)[0]


def _write_bridged(
    name: str,
    shapes: tuple[Sizes, Sizes],
    elements: Sequence[str],
    add_pool: Callable[[Function, Value, list[str]], list[Value]],
) -> str:
    """A function between builtin tensors, from the first of `shapes` to the second."""
    function = Function(name)
    x = function.add_argument(tensor_type(shapes[0], elements[0].lstrip("su")))
    source = value_tensor(shapes[0], elements[0])
    (x,) = function.add_generic("torch_c.from_builtin_tensor", [x], [source])
    results = add_pool(function, x, [value_tensor(shapes[1], e) for e in elements])
    returned = []
    for result, element in zip(results, elements, strict=True):
        builtin = tensor_type(shapes[1], element.lstrip("su"))
        returned += function.add_generic("torch_c.to_builtin_tensor", [result], [builtin])
    return function.finish(returned)


def torch_function(name: str, call: Call, source: Sizes, result: Sizes) -> str:
    def add_pool(function: Function, x: Value, types: list[str]) -> list[Value]:
        parameters = [_add_parameter(function, each) for each in call.parameters]
        return function.add_generic(f"torch.aten.{call.name}", [x, *parameters], types)

    return _write_bridged(name, (source, result), call.result_elements, add_pool)


def operator_function(
    name: str,
    operator: str,
    attributes: Mapping[str, object],
    shapes: tuple[Sizes, Sizes],
    elements: Sequence[str],
) -> str:
    """An ONNX pool after torch-mlir's import. `elements` are the results'."""

    def add_pool(function: Function, x: Value, types: list[str]) -> list[Value]:
        listed = format_attributes(attributes, "torch.onnx.")
        text = f'<{{name = "onnx.{operator}"}}> {{{listed}}}'
        return function.add_generic("torch.operator", [x], types, text)

    signed = [f"s{each}" if each.startswith("i") else each for each in elements]
    return _write_bridged(name, shapes, signed, add_pool)
