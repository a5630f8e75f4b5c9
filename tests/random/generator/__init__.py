"""Makes random SysY and C programs that have no undefined behaviour and print all that they compute.

Safety comes from construction. Every counter has a known range, so a subscript is chosen to fit its dimension; a
divisor is never 0 or -1; a float becomes an integer only through a guard; and only pure functions are called inside
expressions, so that the order of evaluation cannot matter. Signed arithmetic wraps freely, as both dialects allow.
A SysY program from here is also C, which lets gcc give the expected output.
"""
from .lanes import generate_lanes
from .program import generate
from .sharing import generate_nests
from .systems import generate_systems

__all__ = ["generate", "generate_lanes", "generate_nests", "generate_systems"]
