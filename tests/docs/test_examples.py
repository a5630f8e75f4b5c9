"""The examples in the README and the manual work, and their links lead somewhere.

The word after a block's opening fence says what is done with it:

  c, sysy, ir, mir   It must compile. With a file name after the word, it is also kept for the blocks below it.
  console            Each line after `$ ` is run, and must print the lines that follow. `...` stands for any lines.
  sh                 The lines that call the compiler must succeed. The others build or install it, and are not run.
  any other          Nothing. The diffs of machine passes have a test of their own, tests/mir/test_manual.py, and
                     the Lua for Neovim is run by tests/driver/test_lsp.py.

Each page starts in a copy of tests/docs/files, which holds the programs that pages name without showing.
"""
import os
import re
import shutil
import unittest

from harness import ROOT, SINTER, ScratchTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SUFFIXES = {"c": ".c", "sysy": ".sy", "ir": ".ir", "mir": ".mir"}
NEEDS_A_CHANGED_COMPILER = {"tutorial.md", "tutorial-ssa.md"}


class Examples(ScratchTest):
    def start_afresh(self):
        shutil.rmtree(self.folder)
        shutil.copytree(ROOT / "tests/docs/files", self.folder)
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        (self.folder / "build").mkdir()
        (self.folder / "build/sinter").symlink_to(SINTER)

    def shell(self, line, status):
        return self.command("bash", "-c", f"exec 2>&1; {line}", status=status).stdout

    def check_source(self, kind, name, text):
        path = self.write(name or "example" + SUFFIXES[kind], text)
        self.sinter("-O2", "--verify-each", "-S", path, "-o", "/dev/null")

    def check_session(self, text):
        self.assertTrue(text.startswith("$ "), text)
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            line, shown = step.split("\n", 1)
            pattern = r"(.*\n)*".join(map(re.escape, re.split(r"^\.\.\.\n", shown, flags=re.MULTILINE)))
            self.assertRegex(self.shell(line, status=None), rf"\A{pattern}\Z", line)

    def check_commands(self, text):
        for line in text.splitlines():
            if line.startswith(("sinter ", "build/sinter ")):
                self.shell(line, status=0)

    def check_block(self, page, kind, name, text):
        if kind in SUFFIXES:
            self.check_source(kind, name, text)
        elif kind == "console":
            self.check_session(text)
        elif kind == "sh" and page.name not in NEEDS_A_CHANGED_COMPILER:
            self.check_commands(text)
        else:
            self.assertIn(kind, ("sh", "cpp", "diff", "lua", "text"), f"this block does not say what it is:\n{text}")

    def test_every_block(self):
        self.environment["PATH"] = f"{self.folder}/build{os.pathsep}{os.environ['PATH']}"
        for page in PAGES:
            self.start_afresh()
            for number, block in enumerate(BLOCK.findall(page.read_text()), 1):
                with self.subTest(page=page.name, block=number):
                    self.check_block(page, *block)


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class References(unittest.TestCase):
    def test_links(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_paths_into_the_source(self):
        folders = "backend|driver|frontend|grammar|midend|stdlib|support|tests"
        for page in PAGES:
            if page.name in NEEDS_A_CHANGED_COMPILER:
                continue
            for path in re.findall(rf"[`\s]((?:{folders})/[a-z0-9_./-]*)(?=[`\s])", page.read_text()):
                with self.subTest(page=page.name, path=path):
                    self.assertTrue((ROOT / path).exists() or (ROOT / f"{path}.h").exists())

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())


if __name__ == "__main__":
    unittest.main()
