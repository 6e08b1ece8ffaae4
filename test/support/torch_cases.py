"""Calls of Torch's pools, as torch-mlir prints them in generic form."""

from dataclasses import dataclass

from harness.tosa import tensor_type


@dataclass
class Call:
    name: str
    parameters: list
    element: str
    shape: tuple

    @property
    def num_axes(self):
        return int(self.name.partition("pool")[2][0])

    @property
    def result_elements(self):
        has_indices = "indices" in self.name or "adaptive_max" in self.name
        return [self.element, "si64"] if has_indices else [self.element]


def _shorten(rng, values):
    """A list of one element stands for every axis."""
    return values[:1] if rng.random() < 0.3 else values


def _draw_window(rng, kind, num_axes):
    def draw(*choices):
        return _shorten(rng, rng.choices(choices, k=num_axes))

    kernel = draw(1, 2, 3, 3, 4, 5)
    stride = [] if rng.random() < 0.2 else draw(1, 2, 3)
    padding, ceil_mode = draw(0, min(kernel) // 2), rng.random() < 0.5
    if kind == "max":
        return [kernel, stride, padding, draw(1, 1, 2), ceil_mode]
    divisor = [rng.choice([None, None, 3, -2])] if num_axes > 1 else []
    return [kernel, stride, padding, ceil_mode, rng.random() < 0.5, *divisor]


def draw_call(rng):
    kind, num_axes = rng.choice(["max", "avg"]), rng.randint(1, 3)
    elements = ["f32", "f32", "f64", "f16", "bf16", "si64"]
    element = rng.choice(elements + ["si8", "ui8"] * (kind == "max"))
    sizes = [rng.randint(5, 12) for _ in range(num_axes)]
    shape = (*rng.choice([[3], [1, 2], [2, 3]]), *sizes)
    name = f"{kind}_pool{num_axes}d"
    if rng.random() < 0.2:
        outputs = [rng.choice([n for n in (1, 2, 3, s) if s % n == 0]) for s in sizes]
        return Call(f"adaptive_{name}", [outputs], element, shape)
    if kind == "max" and rng.random() < 0.6:
        name += "_with_indices"
    return Call(name, _draw_window(rng, kind, num_axes), element, shape)


def draw_static_sizes(rng, call):
    """The input's shape, with some sizes made dynamic."""
    must_stay = [False] * len(call.shape)
    if "adaptive" in call.name:
        must_stay[-call.num_axes :] = [size > 1 for size in call.parameters[0]]
    return tuple(
        size if stays or rng.random() < 0.4 else None
        for size, stays in zip(call.shape, must_stay, strict=True)
    )


def value_tensor(shape, element):
    sizes = ",".join("?" if size is None else str(size) for size in shape)
    return f"!torch.vtensor<[{sizes}],{element}>"


def get_storage(element):
    return element.lstrip("su")


def torch_function(name, call, input_shape, output_shape):
    """A function between builtin tensors."""
    lines = []

    def emit(op, operands, result, properties=""):
        value = f"%{len(lines)}"
        names, types = (", ".join(each[i] for each in operands) for i in (0, 1))
        lines.append(f'{value} = "{op}"({names}) {properties} : ({types}) -> {result}')
        return value, result

    def constant(value):
        if isinstance(value, list):
            entries = [constant(entry) for entry in value]
            return emit("torch.prim.ListConstruct", entries, "!torch.list<int>")
        if value is None:
            return emit("torch.constant.none", [], "!torch.none")
        kind, text = type(value).__name__, str(value).lower()
        return emit(
            f"torch.constant.{kind}", [], f"!torch.{kind}", f"<{{value = {text}}}>"
        )

    argument = ("%x", tensor_type(input_shape, get_storage(call.element)))
    source = value_tensor(input_shape, call.element)
    operands = [emit("torch_c.from_builtin_tensor", [argument], source)]
    operands += map(constant, call.parameters)
    results = [value_tensor(output_shape, each) for each in call.result_elements]
    pool, _ = emit(f"torch.aten.{call.name}", operands, f"({', '.join(results)})")
    lines[-1] = lines[-1].replace(" =", f":{len(results)} =", 1)
    returned = [
        emit(
            "torch_c.to_builtin_tensor",
            [(f"{pool}#{index}", results[index])],
            tensor_type(output_shape, get_storage(element)),
        )
        for index, element in enumerate(call.result_elements)
    ]
    values, types = (", ".join(each) for each in zip(*returned, strict=True))
    body = "\n  ".join([*lines, f"return {values} : {types}"])
    return f"func.func @{name}(%x: {argument[1]}) -> ({types}) {{\n  {body}\n}}\n"
