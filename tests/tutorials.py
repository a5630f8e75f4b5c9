"""What the tests of the two tutorials share: reading a page, and building a compiler with its pass."""
import re
import shlex
import unittest

from harness import SINTER, ScratchTest


@unittest.skipUnless((SINTER.parent / "build.ninja").exists(), "it needs the libraries of a Ninja build")
class TutorialTest(ScratchTest):
    page = ""

    def block_after(self, words: str) -> str:
        found = re.search(re.escape(words) + r".*?```\w*\n(.*?)```", self.page, re.DOTALL)
        assert found, f"the page has no block after '{words}'"
        return found[1]

    def create_files(self) -> None:
        for name in re.findall(r"^Create `(.*)`:$", self.page, re.MULTILINE):
            self.write(name, self.block_after(f"Create `{name}`"))

    def build_command(self, target: str) -> list[str]:
        """The words of the command with which the build makes `target`."""
        line = self.command("ninja", "-C", SINTER.parent, "-t", "commands", "-s", target).stdout
        return shlex.split(line.strip().removeprefix(": && ").removesuffix(" && :"))

    def build_compiler(self, like: str, *sources: str) -> None:
        """Compiles as the build does the object `like`. The new objects come before the libraries, and so win."""
        compiler, *flags = self.build_command(like)
        flags.insert(next(i for i, flag in enumerate(flags) if flag.startswith("-I")), f"-I{self.folder}")
        objects = [self.folder / f"{source}.o" for source in sources]
        for source, output in zip(sources, objects):
            self.command("env", "-C", SINTER.parent, compiler, *flags[:flags.index("-MD")], "-c",
                         self.folder / source, "-o", output)
        link = self.build_command("sinter")
        at = link.index("-o")
        self.command("env", "-C", SINTER.parent, *link[:at], *objects, "-o", self.folder / "sinter", *link[at + 2:])
