"""Tiles pools with the transform dialect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness import toolchain

_ANY = "!transform.any_op"


@dataclass(frozen=True)
class Tiling:
    """`how` is tile_using_for, tile_using_forall or fuse. A size of 0 is no tiling."""

    how: str
    sizes: Sequence[int]

    def write(self, target: str) -> str:
        loops = 1 if self.how == "tile_using_forall" else sum(map(bool, self.sizes))
        results = ", ".join([_ANY] * (1 + loops))
        sizes = f"tile_sizes {list(self.sizes)}"
        if self.how == "fuse" and toolchain.get_mlir_major() < 22:
            sizes = str(list(self.sizes))
        return f"transform.structured.{self.how} {target} {sizes} : ({_ANY}) -> ({results})"


def tile(source: str, tilings: Mapping[str, Tiling], before: str = "") -> str:
    """Tiles the op that each named function returns. `before` are passes to run first."""
    steps = []
    for n, (name, tiling) in enumerate(tilings.items()):
        match = f"transform.structured.match ops{{{{[{{}}]}}}} {{}} : ({_ANY}) -> {_ANY}".format
        steps += [
            f"%f{n} = " + match('"func.func"', f'attributes {{sym_name = "{name}"}} in %root'),
            f"%r{n} = " + match('"func.return"', f"in %f{n}"),
            f"%p{n} = transform.get_producer_of_operand %r{n}[0] : ({_ANY}) -> {_ANY}",
            tiling.write(f"%p{n}"),
        ]
    script = f"""
      module attributes {{transform.with_named_sequence}} {{
        transform.named_sequence @__transform_main(%root: {_ANY} {{transform.readonly}}) {{
          {chr(10).join(steps)}
          transform.yield
        }}
      }}"""
    passes = ",".join(filter(None, [before, "transform-interpreter"]))
    # With local scope, the text of each function stands alone.
    command = [*toolchain.get_opt_command(passes), "--mlir-print-local-scope"]
    text = toolchain.run(command, source + script)
    return text.partition("{\n")[2].partition("  module attributes")[0]


def split_functions(text: str) -> list[str]:
    return [f"func.func {rest}" for rest in text.split("func.func ")[1:]]
