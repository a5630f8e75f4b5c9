"""`sinter --test` as a teacher uses it: on another compiler, with a report, and to record results."""
import os
import unittest
import xml.etree.ElementTree as xml

from harness import SINTER, TARGETS, ScratchTest

ECHO = "int main() { putint(getint()); return 7; }\n"

# What a student's compiler does for the case of each name, and the verdict on it.
MISHAPS = {
    "right": ('exec "$SINTER" -S "$1" -o "$2"', None),
    "leaves_a_child": ('sleep 200 & echo $! > child; setsid sleep 200 & echo $! > escapee\n'
                       '"$SINTER" -S "$1" -o "$2"', None),
    "refuses": ("printf 'line 1: <bad> \\001\\377' >&2; exit 1", "compile error"),
    "writes_nothing": ("true", "compile error"),
    "crashes": ("kill -SEGV $$", "compiler crash"),
    "hangs": ("sleep 200 & echo $! > sleeper; wait", "compiler time-out"),
    "babbles": ('echo "no such instruction" > "$2"', "bad assembly"),
    "forgets_main": ('echo ".text" > "$2"', "bad assembly"),
    "miscompiles": ('echo "int main() { putint(6); return 7; }" | "$SINTER" -S -xsysy - -o "$2"', "wrong answer"),
    "faults": ('echo "int a[1]; int main() { return a[-getint() * 99999999]; }" | "$SINTER" -S -xsysy - -o "$2"',
               "crash"),
    "loops": ('echo "int main() { while (1) {} }" | "$SINTER" -S -xsysy - -o "$2"', "time-out"),
}


class Grading(ScratchTest):
    def add_case(self, name: str) -> None:
        self.write(f"cases/{name}.sy", ECHO)
        self.write(f"cases/{name}.in", "5")
        self.write(f"cases/{name}.out", "5\n7\n")

    def test_each_mishap_gets_its_verdict_and_leaves_no_process(self) -> None:
        self.environment["SINTER"] = str(SINTER)
        arms = "".join(f"  */{name}.sy) {script} ;;\n" for name, (script, _) in MISHAPS.items())
        self.write("my cc.sh", f'case "$1" in\n{arms}esac\n')
        for name in MISHAPS:
            self.add_case(name)
        report = self.sinter("--test", "cases", "--compiler=bash 'my cc.sh' {source} {output}", "-j3", "--time-limit=3",
                             "--junit=report.xml", status=1).stdout
        self.assertRegex(report, r"PASS cases/right.sy \(\w+\): \d\.\d{3} s; sinter -O2 \d\.\d{3} s\n")
        self.assertRegex(report, r"miscompiles.sy .*: wrong answer: (.*\n)+-5\n\+6\n")
        self.assertRegex(report, r"output.s:1: Error")
        self.assertRegex(report, r"\ncompile error: 2\n(.*\n)+2 passed, 9 failed\n\Z")

        suite = xml.parse(self.folder / "report.xml").getroot()
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("11", "9"))
        verdicts = {case.get("classname"): next((one.get("message") for one in case.iter("failure")), None)
                    for case in suite}
        self.assertEqual(verdicts, {f"cases/{name}.sy": verdict for name, (_, verdict) in MISHAPS.items()})
        for name in "child", "escapee", "sleeper":
            self.assertFalse(os.path.exists(f"/proc/{self.read(name).strip()}"), name)

    def test_a_flood_is_stopped(self) -> None:
        self.add_case("echo")
        for command in "yes {source} {output}", "sh -c 'exec yes $0 > $1' {source} {output}":
            self.assertIn("too much output", self.sinter("--test", "cases", f"--compiler={command}", status=1).stdout)

    def test_gcc_can_be_graded_for_either_target(self) -> None:
        self.add_case("echo")
        self.write("cases/hello.c", '#include <stdio.h>\nint main(void) { printf("%s", "hello"); }')
        self.write("cases/hello.out", "hello\n0\n")
        self.write("cases/long.sy", 'int main() { putf("%d", 1); return 0; }')
        self.write("cases/long.out", "1\n0\n")
        for target in TARGETS:
            command = f"--compiler={target}-linux-gnu-gcc -w -O2 -xc -Dputf=printf -S -o {{output}} {{source}}"
            self.assertIn("3 passed", self.sinter("--test", "cases", f"--target={target}", command).stdout)

    def test_bad_requests(self) -> None:
        self.add_case("echo")
        self.refuse("needs {source} and {output}", "--test", "cases", "--compiler=mycc")
        self.refuse("need --test", "cases/echo.sy", "--record")
        for victim in "cases/echo.sy", "cases/echo.out":
            self.refuse("would overwrite", "--test", "cases", "--junit", victim)
        report = self.sinter("--test", "cases", "--compiler=./none {source} {output}", status=1).stdout
        self.assertIn("not run: cannot run './none'", report)

    def test_record_writes_only_missing_results_of_sound_programs(self) -> None:
        self.write("new.sy", ECHO)
        self.write("new.in", "3")
        self.write("old.sy", ECHO)
        self.write("old.out", "0\n7")
        self.write("unsound.sy", "int a[2]; int main() { return a[getint() + 2]; }")
        report = self.sinter("--test", ".", "--record", "-O0", "--target=x86_64", status=1).stdout
        self.assertRegex(report, r"FAIL unsound.sy \(recording\).*\nunsound.sy:1:\d+: error")
        self.assertIn("2 passed, 1 failed", report)
        self.assertEqual((self.read("new.out"), self.read("old.out")), ("3\n7\n", "0\n7"))
        self.assertNotIn("unsound.out", self.files())


if __name__ == "__main__":
    unittest.main()
