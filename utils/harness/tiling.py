"""Tiles pools with the transform dialect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness import toolchain

_ANY = "!transform.any_op"


def _write(op: str, operands: int, results: int) -> str:
    return f"transform.{op} : ({', '.join([_ANY] * operands)}) -> ({', '.join([_ANY] * results)})"


@dataclass(frozen=True)
class Tiling:
    """A size of 0 is no tiling. `how` is one of these:

    tile_using_for, tile_using_forall   tiles of the sizes
    threads                             as many tiles as the sizes say
    fuse, fuse_and_yield                tiles of the op, with its producers inside
    into_loop                           the same, as a step of its own
    consumer                            tiles of the op's producer, with the op inside

    fuse_and_yield and consumer need the transform ops of MLIR's own tests.
    """

    how: str
    sizes: Sequence[int]

    def write(self, target: str) -> str:
        sizes, loops = list(self.sizes), sum(map(bool, self.sizes))
        producer = f"{target}_in = " + _write(f"get_producer_of_operand {target}[0]", 1, 1)

        def forall(op: str, key: str = "tile_sizes") -> str:
            tiled = _write(f"structured.tile_using_forall {op} {key} {sizes}", 1, 2)
            return f"{target}_tile, {target}_loop = {tiled}"

        if self.how == "into_loop":
            fuse = f"structured.fuse_into_containing_op {target}_in into {target}_loop"
            return "\n".join([producer, forall(target, "num_threads"), _write(fuse, 2, 2)])
        if self.how == "consumer":
            fuse = f"test.fuse_consumer {target} into ({target}_loop)"
            return "\n".join([producer, forall(f"{target}_in"), _write(fuse, 2, 2)])
        if self.how == "fuse_and_yield":
            return _write(f"test.fuse_and_yield {target} {sizes}", 1, 1 + loops)
        if self.how in ("threads", "tile_using_forall"):
            return forall(target, "num_threads" if self.how == "threads" else "tile_sizes")
        key = "" if self.how == "fuse" and toolchain.get_mlir_major() < 22 else "tile_sizes"
        return _write(f"structured.{self.how} {target} {key} {sizes}", 1, 1 + loops)


def tile(source: str, tilings: Mapping[str, Tiling], before: str = "") -> str:
    """Tiles the op that each named function returns. `before` are passes to run first."""
    steps = []
    for n, (name, tiling) in enumerate(tilings.items()):
        named = f'attributes {{sym_name = "{name}"}} in %root'
        steps += [
            f"%f{n} = " + _write(f'structured.match ops{{["func.func"]}} {named}', 1, 1),
            f"%r{n} = " + _write(f'structured.match ops{{["func.return"]}} in %f{n}', 1, 1),
            f"%p{n} = " + _write(f"get_producer_of_operand %r{n}[0]", 1, 1),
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
