"""Runs inside gdb: stops at each address in stops.json, and writes what gdb shows there to samples.json."""
import json
import math
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gdb  # type: ignore

HITS_PER_STOP = 3
MAX_FRAMES = 3
MAX_BYTES = 1024

samples: list[dict[str, Any]] = []
SCALARS = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_FLT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_CHAR)


def leaves(name: str, value: Any) -> Iterator[tuple[str, str | None]]:
    """Each scalar or array of scalars in a value: how C names it, and what gdb shows, or None if optimised out."""
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            yield from leaves(f"{name}.{field.name}", value[field.name])
    elif kind.code == gdb.TYPE_CODE_ARRAY and kind.sizeof <= MAX_BYTES:
        if not value.is_optimized_out and value.address is not None and is_integer_array(kind):
            yield name, bytes(gdb.selected_inferior().read_memory(value.address, kind.sizeof)).hex()
        elif kind.range()[1] < 8:
            for index in range(kind.range()[1] + 1):
                yield from leaves(f"{name}[{index}]", value[index])
        elif value.is_optimized_out:
            yield name, None
    elif kind.code in SCALARS and value.is_optimized_out:
        yield name, None
    elif kind.code == gdb.TYPE_CODE_FLT and not math.isnan(value):
        yield name, struct.pack("f" if kind.sizeof == 4 else "d", float(value)).hex()
    elif kind.code in SCALARS and kind.code != gdb.TYPE_CODE_FLT:
        yield name, (int(value) % 256 ** kind.sizeof).to_bytes(kind.sizeof, "little").hex()


def is_integer_array(kind: Any) -> bool:
    while kind.code == gdb.TYPE_CODE_ARRAY:
        kind = kind.target().strip_typedefs()
    return bool(kind.code == gdb.TYPE_CODE_INT)


def visible(frame: Any) -> Iterator[tuple[Any, bool]]:
    """The variables in scope, each with whether it is global."""
    block = frame.block()
    while True:
        yield from ((symbol, False) for symbol in block)
        if block.function is not None:
            break
        block = block.superblock
    for outer in (block.static_block, block.global_block):
        yield from ((symbol, True) for symbol in outer)


def sample(frame: Any, is_caller: bool) -> dict[str, Any]:
    """A callee may have changed its caller's memory since the call's line began, so there only scalars count."""
    line = frame.find_sal().line
    values = []
    for symbol, is_global in visible(frame):
        if not (symbol.is_argument or (symbol.is_variable or symbol.is_constant) and symbol.line < line):
            continue
        is_scalar = symbol.type.strip_typedefs().code in SCALARS
        if is_caller and (is_global or not is_scalar):
            continue
        group = "globals" if is_global else "scalars" if is_scalar else "aggregates"
        values += [{"name": name, "bytes": shown, "group": group, "declared": symbol.line}
                   for name, shown in leaves(symbol.name, symbol.value(frame))]
    return {"line": line, "pc": frame.pc(), "is_caller": is_caller, "values": values}


def enters_inlined_call(frame: Any) -> bool:
    """At the start of each stretch of an inlined call, gdb shows the caller."""
    return bool(gdb.find_pc_line(frame.pc()).line != frame.find_sal().line)


class Stop(gdb.Breakpoint):  # type: ignore
    hits = 0

    def stop(self) -> bool:
        frame: Any = gdb.newest_frame()
        for depth in range(MAX_FRAMES):
            if frame is None or frame.function() is None:
                break
            samples.append(sample(frame, depth > 0 or enters_inlined_call(frame)))
            frame = frame.older()
        self.hits += 1
        self.enabled = self.hits < HITS_PER_STOP
        return False


gdb.execute("set breakpoint always-inserted on")
for address in json.loads(Path("stops.json").read_text()):
    Stop(f"*{address}", internal=True)
gdb.execute("continue" if gdb.selected_inferior().pid else "run > /dev/null < /dev/null")
Path("samples.json").write_text(json.dumps(samples))
