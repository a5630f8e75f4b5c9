"""Builds a copy of the compiler in which a few source files are compiled differently. It needs a build by Ninja."""
import json
import re
import shlex
import subprocess
from pathlib import Path

from harness import ROOT

BUILD = ROOT / "build"


def compile_flags(source: Path) -> list[str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    command = next(entry["command"] for entry in entries if Path(entry["file"]) == source)
    return re.findall(r"(?<= )(?:-I|-D|-std=)\S+", command)


def link_words() -> list[str]:
    """The objects and libraries of the compiler."""
    commands = subprocess.run(["ninja", "-t", "commands", "-s", "sinter"], cwd=BUILD, check=True, capture_output=True,
                              text=True).stdout
    return [word for word in shlex.split(commands) if re.search(r"^-l|\.(o|a|so[.\d]*)$", word)]


def build_variant(texts: dict[Path, str], folder: Path, compiler: list[str]) -> Path:
    """`texts` gives the text to compile in place of each source. Its objects come first, so the linker prefers them."""
    copies = [folder / source.name for source in texts]
    for copy, text in zip(copies, texts.values()):
        copy.write_text(text)
    program = folder / "sinter"
    subprocess.run([*compiler, *compile_flags(next(iter(texts))), *copies, *link_words(), "-o", program], cwd=BUILD,
                   check=True)
    return program
