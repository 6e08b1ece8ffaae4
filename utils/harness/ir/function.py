"""Tensor types, and a function that is written an op at a time."""

from collections.abc import Sequence
from typing import NamedTuple

# None stands for a dynamic size, or for an unranked tensor.
Shape = tuple[int | None, ...] | None


def tensor_type(shape: Shape, element: str) -> str:
    sizes = ["*"] if shape is None else ["?" if n is None else str(n) for n in shape]
    return f"tensor<{'x'.join([*sizes, element])}>"


class Value(NamedTuple):
    name: str
    type: str


def _join(values: Sequence[Value]) -> tuple[str, str]:
    return ", ".join(v.name for v in values), ", ".join(v.type for v in values)


class Function:
    def __init__(self, name: str) -> None:
        self._name = name
        self._arguments: list[Value] = []
        self._lines: list[str] = []

    def add_argument(self, type_: str) -> Value:
        self._arguments.append(Value(f"%arg{len(self._arguments)}", type_))
        return self._arguments[-1]

    def add_all(self, text: str, types: Sequence[str]) -> list[Value]:
        """Adds an op in its custom form."""
        name = f"%v{len(self._lines)}"
        self._lines.append(f"{name}:{len(types)} = {text}")
        return [Value(f"{name}#{index}", type_) for index, type_ in enumerate(types)]

    def add(self, text: str, type_: str) -> Value:
        return self.add_all(text, [type_])[0]

    def add_generic(
        self,
        op: str,
        operands: Sequence[Value],
        types: Sequence[str],
        attributes: str = "",
    ) -> list[Value]:
        names, operand_types = _join(operands)
        signature = f"({operand_types}) -> ({', '.join(types)})"
        return self.add_all(f'"{op}"({names}) {attributes} : {signature}', types)

    def cast(self, tensor: Value, type_: str) -> Value:
        if tensor.type == type_:
            return tensor
        return self.add(f"tensor.cast {tensor.name} : {tensor.type} to {type_}", type_)

    def add_constant(self, value: object, type_: str) -> Value:
        return self.add(f"arith.constant {value} : {type_}", type_)

    def finish(self, results: Sequence[Value]) -> str:
        arguments = ", ".join(f"{name}: {type_}" for name, type_ in self._arguments)
        names, types = _join(results)
        body = "\n  ".join([*self._lines, f"return {names} : {types}"])
        return f"func.func @{self._name}({arguments}) -> ({types}) {{\n  {body}\n}}\n"
