"""What the tests that drive the built compiler share. $SINTER names it; the default is build/sinter."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SINTER = Path(os.environ.get("SINTER", ROOT / "build/sinter")).resolve()
TARGETS = ("x86_64", "aarch64")
ALL_TARGETS = (*TARGETS, "riscv64")
LEVELS = ("-O0", "-O2")
TIME_LIMIT = 300

Result = subprocess.CompletedProcess[str]


def runner(target: str) -> list[str]:
    """The words that go before an executable for this target."""
    return [] if target == os.uname().machine else [f"qemu-{target}", "-L", f"/usr/{target}-linux-gnu"]


class ScratchTest(unittest.TestCase):
    """Runs commands in an empty folder, and fails if they leave anything in $TMPDIR."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name, "work")
        self.temporary = Path(scratch.name, "temporary")
        self.folder.mkdir()
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary)}

    def tearDown(self) -> None:
        self.assertEqual(list(self.temporary.iterdir()), [])

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def command(self, *words: str | Path, status: int | None = 0, stdin: str = "", **options: Any) -> Result:
        """Runs a program and checks its exit code, unless `status` is None."""
        done = subprocess.run(words, cwd=self.folder, env=self.environment, input=stdin, capture_output=True,
                              text=True, errors="replace", timeout=TIME_LIMIT, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, f"{words}\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done

    def sinter(self, *words: str | Path, **options: Any) -> Result:
        return self.command(SINTER, *words, **options)

    def refuse(self, message: str, *words: str | Path, **options: Any) -> None:
        """The compiler must exit with 1 and say something that matches `message`."""
        self.assertRegex(self.sinter(*words, status=1, **options).stderr, message)
