"""`sinter --lsp`, with a small client of our own and with Neovim."""
import json
import re
import subprocess
import unittest
from typing import Any

from harness import ROOT, SINTER, ScratchTest

SYSY = """const int size = 2 * 4;
int total;
int add(int step) {
  int total = step;  // total
  { int step = 1; total = total + step; }
  return total + step;
}
int main() {
  int add = 1;
  /* 和😀 */ total = add(size) + add;
  putint(total);
  return 0;
}
"""

HEADER = "struct point { int x; union { long y; struct point *next; }; };\ntypedef struct point Point;\n"
C = """#include <stdio.h>
#include "point.h"
#define TWICE(n) ((n) + (n))
enum { red, green = 5 };
static int length(Point *p);
int x;
static int length(Point *p) {
  for (int x = 0; x < 1; x++) p->x += TWICE(x);
  printf("%ld", p->next->y);
  return p->x + green + x;
}
"""


class Editor(ScratchTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = subprocess.Popen([SINTER, "--lsp", "-Wall"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       cwd=self.folder, env=self.environment)
        self.addCleanup(self.server.kill)
        self.assertTrue(self.ask("initialize", capabilities={})["capabilities"]["hoverProvider"])

    def tearDown(self) -> None:
        self.ask("shutdown")
        self.send({"method": "exit"})
        self.server.communicate()
        self.assertEqual(self.server.returncode, 0)
        super().tearDown()

    def send(self, message: Any) -> None:
        assert self.server.stdin
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, key: str) -> Any:
        """The next message that has this key."""
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            message = json.loads(self.server.stdout.read(length + 2))
            if key in message:
                return message

    def ask(self, method: str, **params: Any) -> Any:
        self.send({"id": 1, "method": method, "params": params})
        return self.receive("id")["result"]

    def open(self, name: str, text: str) -> list[Any]:
        """Returns the diagnostics."""
        self.file, self.text = {"uri": (self.folder / name).as_uri()}, text
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": {**self.file, "text": text}}})
        return self.diagnostics()

    def change(self, text: str) -> list[Any]:
        self.text = text
        self.send({"method": "textDocument/didChange",
                   "params": {"textDocument": self.file, "contentChanges": [{"text": text}]}})
        return self.diagnostics()

    def diagnostics(self) -> list[Any]:
        return list(self.receive("method")["params"]["diagnostics"])

    def position(self, place: str) -> dict[str, int]:
        """`place` is a piece of the text with a `|` at the cursor."""
        before = self.text[:self.text.index(place.replace("|", "")) + place.index("|")].split("\n")
        return {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}

    def at(self, method: str, place: str, **more: Any) -> Any:
        return self.ask(f"textDocument/{method}", textDocument=self.file, position=self.position(place), **more)

    def hover(self, place: str) -> str | None:
        answer = self.at("hover", place)
        return answer and str(answer["contents"]["value"])

    def references(self, place: str, **more: Any) -> list[int]:
        return [one["range"]["start"]["line"] + 1 for one in self.at("references", place, **more)]

    def completions(self, place: str) -> set[str]:
        return {item["label"] for item in self.at("completion", place)}

    def test_diagnostics_follow_the_typing(self) -> None:
        (error,) = self.open("a b#é.sy", "int main() { /* 😀 */ return oops; }")
        self.assertEqual((error["severity"], error["range"]),
                         (1, {"start": self.position("|oops"), "end": self.position("oops|")}))
        (warning,) = self.change("int main() { int idle; return 0; }")
        self.assertEqual(warning["severity"], 2)
        self.assertEqual(self.change("// flags: -Wno-unused -o lost\nint main() { int idle; return 0; }"), [])

    def test_an_error_in_a_header_shows_at_its_include_until_it_is_mended(self) -> None:
        self.write("bad.h", "int a = ;\n")
        (error,) = self.open("a.c", '\n#include "bad.h"\n')
        self.assertEqual(error["range"]["start"]["line"], 1)
        self.assertEqual(error["relatedInformation"][0]["location"]["uri"], (self.folder / "bad.h").as_uri())
        self.assertEqual(self.open("bad.h", "int a = 1;\n") + self.diagnostics(), [])

    def test_names_in_sysy(self) -> None:
        self.open("a.sy", SYSY)
        self.assertEqual(self.hover("add(si|ze)"), "const int size = 8")
        self.assertEqual(self.hover("= |add(size)"), "int add(int)")
        self.assertEqual(self.hover("+ add|;"), "int add")
        self.assertEqual(self.hover("put|int"), "void putint(int)")
        self.assertIsNone(self.hover("// to|tal"))
        self.assertIsNone(self.at("definition", "put|int"))
        self.assertEqual(self.at("definition", "return total + |step")["range"]["start"], self.position("(int |step"))
        self.assertEqual(self.references("int |total;"), [2, 10, 11])
        self.assertEqual(self.references("return |total", context={"includeDeclaration": False}), [5, 5, 6])
        outline = self.ask("textDocument/documentSymbol", textDocument=self.file)
        self.assertEqual([(one["name"], one["range"]["end"]["line"] + 1) for one in outline],
                         [("size", 1), ("total", 2), ("add", 7), ("main", 13)])

    def test_names_in_c(self) -> None:
        self.write("point.h", HEADER)
        self.open("a.c", C)
        self.assertEqual(self.hover("+ gr|een"), "int green = 5")
        self.assertEqual(self.hover("+= TW|ICE"), "#define TWICE(n) ((n) + (n))")
        self.assertEqual(self.hover("(Po|int"), "typedef struct point Point")
        self.assertEqual(self.hover("next->|y"), "long y")
        self.assertEqual(self.at("definition", "p->|next")["uri"], (self.folder / "point.h").as_uri())
        self.assertRegex(self.at("definition", "pr|intf")["uri"], "/stdio.h$")
        self.assertEqual(self.at("definition", "int len|gth")["range"]["start"]["line"], 6)
        self.assertEqual(self.references("int |x;\n"), [6, 10])
        self.assertEqual(self.references("TWICE(|x)"), [8, 8, 8, 8])
        self.assertEqual(sorted(self.references("return p->|x")), [1, 8, 10])

    def test_completion_in_half_written_code(self) -> None:
        self.write("point.h", HEADER)
        self.open("a.c", C + "void more(Point all[]) {\n  int near;\n  { int gone; }\n  all[x].next->\n")
        self.assertEqual(self.completions("].next->|"), {"x", "y", "next"})
        self.assertEqual(self.hover("  a|ll[x]"), "struct point *all")
        self.change(self.text.replace("all[x].next->", "if (ne"))
        names = self.completions("if (ne|")
        self.assertLessEqual({"near", "all", "length", "printf", "TWICE", "EOF", "while"}, names)
        self.assertFalse({"gone", "p", "__off_t"} & names)

    def test_every_beginning_of_a_file_gets_answers(self) -> None:
        self.write("point.h", HEADER)
        for name, text in ("a.sy", SYSY), ("a.c", C.replace("<stdio.h>", "<stddef.h>")):
            self.open(name, "")
            for end in range(0, len(text), 5):
                self.change(text[:end] + "\n" + text[end + 9:] * (end % 2))
                for method in "hover", "references", "completion", "documentSymbol":
                    self.at(method, text[:end] + "|")

    def test_what_only_the_tree_builder_refuses_is_not_checked(self) -> None:
        for number, faulty in enumerate(['16:;', '__asm__("" : "=r");', 'int a[] = {[0] 1, , 2};', 'long char c;']):
            self.assertTrue(self.open(f"faulty{number}.c", f"void f(void) {{ {faulty} }}\n"))

    def test_remarks_come_as_hints(self) -> None:
        text = "int twice(int x) { return x + x; }\nint main() { return twice(getint()); }"
        self.assertEqual(self.open("a.sy", text), [])
        (hint,) = self.diagnostics()
        self.assertEqual((hint["severity"], hint["range"]["start"]["line"]), (4, 1))
        self.assertIn("twice", hint["message"])

    def test_bad_messages_are_refused(self) -> None:
        for message, code in [(b"{", -32700), ({"id": 2, "method": "frob"}, -32601),
                              ({"id": 3, "method": "textDocument/hover", "params": {}}, -32602)]:
            self.send(message)
            self.assertEqual(self.receive("id")["error"]["code"], code)


class Neovim(ScratchTest):
    def test_with_the_set_up_that_the_manual_gives(self) -> None:
        set_up = re.search(r"```lua\n(.*?)```", (ROOT / "docs/teaching.md").read_text(), re.DOTALL)
        assert set_up
        self.write("init.lua", set_up[1])
        self.write("a.sy", "const int size = 8;\nint main() { return size + oops; }\n")
        self.write("use.lua", """
            vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
            vim.api.nvim_win_set_cursor(0, {2, 21})
            local cursor = vim.lsp.util.make_position_params()
            local answers = vim.lsp.buf_request_sync(0, 'textDocument/hover', cursor, 60000)
            local seen = {vim.diagnostic.get(0)[1].message, select(2, next(answers)).result.contents.value}
            vim.fn.writefile(seen, 'seen')""")
        self.environment.update(PATH=f"{SINTER.parent}:{self.environment['PATH']}", HOME=str(self.folder),
                                TMPDIR=str(self.folder))
        self.command("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "a.sy", "+luafile use.lua", "+qall!")
        self.assertRegex(self.read("seen"), "'oops' is not declared.*\nconst int size = 8\n")


if __name__ == "__main__":
    unittest.main()
