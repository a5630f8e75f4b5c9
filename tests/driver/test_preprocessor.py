"""The preprocessor: its tokens, its search for headers, its messages and its limits."""
import re
import unittest

from harness import SINTER, TARGETS, ScratchTest

TOKEN = re.compile(r"""(?:u8|[LuU])?"(?:\\.|[^"\\\n])*"|[LuU]?'(?:\\.|[^'\\\n])*'|\.?\d(?:[eEpP][-+]|[\w.])*|[\w$]+"""
                   r"|\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||##|[-+*/%&|^<>=!]=|\S")

# Each source must give the tokens that gcc gives.
LIKE_GCC = [
    "#define A A B\n#define B A B\nA B",
    "#define f(x) x * g\n#define g(x) f(x)\nf(1)(2)(3) f(f)(4)",
    "#define id(x) x\n#define open id(\nopen 1) id(id)(2) id(id(id(3))) id\n(4) id;",
    "#define self(x) self(x + 1)\n#define id(x) x\nid(self(self(0)))",
    "#define s(x) #x\n#define xs(x) s(x)\n#define E\ns( a  \"b\\n\"\n '\\'' ) xs(a E+E b) s() xs(__LINE__) s(\\n)",
    "#define p(a, b) a ## b\n#define xy 7\np(x, y) p(, x) p(x, ) p(,) p(<, <=) p(1, e) p(L, 'a') p(a b, c d) p(xy, 1)",
    "#define t(a, b, c) [a ## b ## c]\nt(,,) t(1,,) t(,2,) t(,,3) t(1,,3) t(1,2,3)",
    "#define H # ## #\n#define s(x) #x\n#define xs(x) s(x)\nxs(a H b)",
    "#define e(f, ...) p(f, ## __VA_ARGS__)\n#define only(...) q(0, ## __VA_ARGS__)\n"
    "e(1) e(1,) e(1, 2, 3) e(1, e(2)) only() only(only(1))",
    "#define n(first, rest...) first: #rest rest\nn(1) n(1, 2 , (3, 4))",
    "#define E\n#define o(a, ...) a __VA_OPT__(, [__VA_ARGS__] a ## a) end\no(1) o(1, E) o(1, 2, 3) o(, x)",
    "#define o(a, ...) a ## __VA_OPT__(x y) ## z #__VA_OPT__(a  b)\no(k) o(k, 1)",
    "#define M -\n#define id(x) x\n-M M- id(+)+ id(a)b id(1)id(.)2 id(/)/ id(<)<= id(.)id(.). id(L)\"s\"",
    "#define f(a, b) b a\nf(1,\n#ifdef f\n2\n#else\n3\n#endif\n) f\n#define g\n(1, 2)",
    "__COUNTER__ __COUNTER__ __LINE__\n#line 70 \"a\\\\b.c\"\n__LINE__ __FILE__ __INCLUDE_LEVEL__\n# 9\n__LINE__",
    "#def\\\nine lo\\\r\nng 1 /* a\n b */ + 2 // c \\\n d\nlong __LINE__",
    "%:define cat(a, b) a %:%: b\ncat(x, y) <: :> what??!",
    "#define X 1\n#pragma push_macro(\"X\")\n#undef X\nX\n#define X 2\nX\n#pragma pop_macro(\"X\")\nX",
    "#define P(x) _Pragma(#x) after\nbefore P(pack(push, 1)) _Pragma(\"weak f\")\n#ident \"v\"",
    "#if 0\n#if 1\n#bogus don't\n#else\n#endif\n/*\n#endif */\n#elif 1\nyes\n#elif 1 / 0\n#else\n#endif",
    "#define D defined(D) && !defined U\n#if D\nyes\n#endif\n#ifdef U\n#elifndef U\nalso\n#endif",
    "#define $a 1\n#define é 2\n$a a$a 0x1e+$a é",
]

TRUE_CONDITIONS = [
    "-1 < 0 && !(-1 < 0u)", "(1 ? -1 : 0u) > 0", "0xffffffffffffffff > 0", "1 << 62 >> 61 == 2", "-8 >> 1 == -4",
    "-7 / 2 == -3 && -7 % 2 == -1", "(-9223372036854775807 - 1) / -1 < 0", "0 && 1 / 0 || 1", "1 || 1 % 0",
    "1 ? 2 : 1 / 0", "(0 ? 1 : 0 ? 2 : 3) == 3", "010 + 0b11 + 0xAuL == 21", "'a' == 97 && '\\n' == 10 && '\\377' < 0",
    "L'\\x100' == 256 && U'é' == 0xe9 && 'ab' == 0x6162", "~0 == -1 && (6 ^ 3 | 8 & 9) == 13", "unknown == 0", "(0, 1)",
    "__has_include(<stddef.h>) && !__has_include(\"none.h\") && __has_include(<linux/errno.h>)",
    "defined __has_builtin && __has_builtin(__builtin_va_arg) && !__has_builtin(__builtin_ia32_pause)",
    "!__has_attribute(vector_size) && !__has_include(<immintrin.h>) && !defined __SSE2__ && !defined __ARM_NEON",
]

ERRORS = [
    ("#if 1\n", "1:2: error: this '#if' has no '#endif'"),
    ("#endif\n", "1:2: error: this '#endif' has no '#if'"),
    ("#if 0\n#else\n#elif 1\n#endif\n", "3:2: error: this '#elif' comes after '#else'"),
    ("#if 1 +\n#endif\n", "1:7: error: expected a value"),
    ("#if 1.5\n#endif\n", "1:5: error: '1.5' is not an integer"),
    ("#if 1 / 0\n#endif\n", "1:7: error: division by zero"),
    ("#if (1\n#endif\n", r"error: expected '\)'"),
    ("#define\n", "needs the name of a macro"),
    ("#define f(a, a)\n", "1:14: error: there are two parameters named 'a'"),
    ("#define f(a\n", r"expected '\)'"),
    ("#define f(a) #b\n", "1:14: error: '#' must be followed by a macro parameter"),
    ("#define f(a) a ##\n", "1:16: error: '##' needs a token on each side"),
    ("#define f(...) __VA_OPT__(\n", "never closed"),
    ("#define f(a, b)\n  f(1)\n", "2:3: error: the macro 'f' takes 2 arguments, but is given 1"),
    ("#define f(a)\nf(1\n", "2:1: error: the arguments of the macro 'f' never end"),
    ("#define f(a) a ## +\nf(x)\n", r"2:3: error: pasting 'x' and '\+'"),
    ("#include\n", "needs <FILE>"),
    ("#include <none.h>\n", "1:10: error: cannot find the header 'none.h'"),
    ("#include <immintrin.h>\n", "the intrinsics header 'immintrin.h' is not supported"),
    ("#frob\n", "there is no directive '#frob'"),
    ("#error can't  go on\n", "1:2: error: #error can't  go on"),
    ("#line x\n", "needs a line number"),
    ("_Pragma(1)\n", "needs a string"),
    ("#pragma GCC poison gets\ngets\n", "2:1: error: 'gets' is poisoned"),
    ("int a; /* open\n", "1:8: error: this comment is never closed"),
]


class PreprocessorTest(ScratchTest):
    def tokens(self, source: str, *flags: str) -> list[str]:
        return TOKEN.findall(self.sinter("-E", "-P", *flags, self.write("main.c", source).name).stdout)


class Tokens(PreprocessorTest):
    def test_macros_expand_as_in_gcc(self) -> None:
        for source in LIKE_GCC:
            for standard in "-std=gnu17", "-std=c17":
                if standard == "-std=c17" and "elifndef" in source:
                    continue
                with self.subTest(source=source, standard=standard):
                    ours = self.tokens(source, standard)
                    theirs = self.command("gcc", "-E", "-P", "-w", standard, "main.c").stdout
                    self.assertEqual(ours, TOKEN.findall(theirs.replace("\\U000000e9", "é")))

    def test_conditions(self) -> None:
        for condition in TRUE_CONDITIONS:
            with self.subTest(condition):
                source = f"#if {condition}\nyes\n#endif\n#if !({condition})\nno\n#endif\n"
                self.assertEqual(self.tokens(source), ["yes"])

    def test_macros_about_types_are_those_of_gcc(self) -> None:
        def macros(*command: str) -> dict[str, str]:
            lines = self.command(*command, "-E", "-dM", "-").stdout.splitlines()
            return {line.split()[1]: line.split(" ", 2)[2] for line in lines}

        for target in TARGETS:
            ours = macros(str(SINTER), f"--target={target}")
            theirs = macros(f"{target}-linux-gnu-gcc", "-fsigned-char")
            differing = {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]}
            self.assertEqual({name for name in differing if not re.match("__(GNUC|VERSION|DBL_|DECIMAL_DIG)", name)},
                             set())
            self.assertIn("__SIZEOF_INT128__", ours)

    def test_macros_follow_the_flags(self) -> None:
        for flag, macro in [("-O2", "__OPTIMIZE__"), ("-std=c11", "__STRICT_ANSI__"), ("-pthread", "_REENTRANT"),
                            ("-funsigned-char", "__CHAR_UNSIGNED__"), ("-std=gnu89", "__GNUC_GNU_INLINE__"),
                            ("-fstack-protector", "__SSP__"), ("-Wp,-DA,-DB", "B")]:
            self.assertEqual(self.tokens(macro), [macro])
            self.assertEqual(self.tokens(macro, flag), ["1"])
        self.assertEqual(self.tokens("__STDC_VERSION__ __PIE__", "-std=c99", "-fPIC"), ["199901L", "__PIE__"])
        self.assertEqual(self.tokens("__FILE__ F(2)", "-fmacro-prefix-map=ma=ga", "-DF(x)=x=x"),
                         ['"gain.c"', "2", "=", "2"])

    def test_the_date_can_be_fixed(self) -> None:
        self.environment["SOURCE_DATE_EPOCH"] = "86461"
        self.assertEqual(self.tokens("__DATE__ __TIME__"), ['"Jan  2 1970"', '"00:01:01"'])

    def test_files_as_people_save_them(self) -> None:
        (self.folder / "odd.h").write_bytes(b"\xef\xbb\xbf#define A 1 \\\r\n + 2 // \xd6\xd0\xce\xc4\r#define B 3")
        self.assertEqual(self.tokens('#include "odd.h"\nA B'), ["1", "+", "2", "3"])

    def test_line_markers_lead_back_to_the_source(self) -> None:
        self.write("bad.h", "\n" * 20 + "int b = ;\n")
        self.write("main.c", 'int a;\n#include "bad.h"\nint c;\n')
        self.sinter("-E", "main.c", "-o", "main.i")
        self.assertRegex(self.read("main.i"), r'# 1 "bad.h" 1\n# 21 "bad.h"\nint b = ;\n# 3 "main.c" 2\nint c;\n')
        self.refuse("bad.h:21:9: error", "-c", "main.i")

    def test_assembly(self) -> None:
        self.write("value.S", "#define LABEL(name) .globl name; name:\n# don't mind this comment\n"
                              '.data\nLABEL(value) .long \\\n VALUE\n.section .note.GNU-stack, ""\n')
        self.write("main.c", "extern int value; int main(void) { return value; }")
        for target in TARGETS:
            self.sinter(f"--target={target}", "--run", "-DVALUE=6", "main.c", "value.S", status=6)


class Headers(PreprocessorTest):
    def test_the_order_of_the_search(self) -> None:
        for folder in "quoted", "user", "system", "after":
            self.write(f"{folder}/x.h", f"{folder}\n#if __has_include_next(<x.h>)\n#include_next <x.h>\n#endif\n")
        flags = ("-idirafter", "after", "-isystem", "system", "-Isystem", "-Iuser", "-I./user", "-iquote", "quoted")
        self.assertEqual(self.tokens('#include "x.h"', *flags), ["quoted", "user", "system", "after"])
        self.assertEqual(self.tokens("#define X <x.h>\n#include X", *flags), ["user", "system", "after"])
        self.refuse("cannot find the header", "-E", "-nostdinc", "-", stdin="#include <stddef.h>")

    def test_a_header_is_looked_for_beside_its_includer(self) -> None:
        self.write("sub/a.h", '#include "b.h"\n')
        self.write("sub/b.h", "inner")
        self.write("b.h", "outer")
        self.assertEqual(self.tokens('#include "sub/a.h"', "-include", "b.h"), ["outer", "inner"])

    def test_once_and_guards(self) -> None:
        self.write("once.h", "#pragma once\nonce\n")
        self.write("guard.h", "#ifndef G\n#define G\nguard\n#endif\n")
        self.write("tail.h", "#ifndef T\n#define T\n#endif\ntail\n")
        self.write("else.h", "#ifndef E\n#define E\n#else\nagain\n#endif\n")
        twice = "".join(f'#include "{name}.h"\n#include "{name}.h"\n' for name in ("guard", "tail", "else"))
        self.assertEqual(self.tokens(f'#include "once.h"\n#include "./once.h"\n{twice}#undef G\n#include "guard.h"'),
                         ["once", "guard", "tail", "tail", "again", "guard"])

    def test_rules_for_make(self) -> None:
        self.write("a b$.h", "")
        self.write("main.c", '#include <stddef.h>\n#include "a b$.h"\n#include "made.h"\n')
        self.assertEqual(self.sinter("-MM", "-MG", "-MT", "x", "-MQ", "$y", "main.c").stdout,
                         "x $$y: main.c a\\ b$$.h made.h\n")
        self.assertIn("stddef.h", self.sinter("-M", "-MG", "main.c").stdout)


class Messages(PreprocessorTest):
    def test_errors(self) -> None:
        for source, message in ERRORS:
            with self.subTest(source):
                self.refuse(message, "-E", self.write("main.c", source))

    def test_what_only_iso_c_forbids(self) -> None:
        for source in ("#define f(a, ...)\nf(1)", "#define f(a...)", "#if 0, 1\n#endif", "#line 0", "#define A+1",
                       "#define A __VA_ARGS__", "#if 1\n#endif A", "#define A 1\n#define A 2"):
            self.sinter("-E", "-", stdin=source)
            self.refuse("error", "-E", "-pedantic-errors", "-", stdin=source)

    def test_an_error_shows_its_macros_and_includes(self) -> None:
        self.write("inner.h", "#define INNER(x) (x + missing)\n#define OUTER INNER(1)\n"
                              "int f(void) { return  OUTER; }\n")
        self.write("outer.h", '\n#include "inner.h"\n')
        self.write("main.c", '#include "outer.h"\n')
        lines = re.findall(r"^(\S+): (?:error|note: (.*))", self.sinter("-c", "main.c", status=1).stderr, re.M)
        self.assertEqual(lines, [("inner.h:3:23", ""), ("inner.h:2:15", "in expansion of macro 'OUTER'"),
                                 ("inner.h:1:23", "in expansion of macro 'INNER'"),
                                 ("outer.h:2:10", "in file included from here"),
                                 ("main.c:1:10", "in file included from here")])

    def test_an_argument_keeps_its_own_place(self) -> None:
        self.write("main.c", "#define ADD(a, b) a + b\nint f(void) { return ADD(1,\n /* c */  \\\n\t missing); }\n")
        self.refuse("^main.c:4:3: error", "-c", "main.c")

    def test_warnings_have_names_and_spare_system_headers(self) -> None:
        self.write("lib/twice.h", "#define A 1\n#define A  1\n#define A 2\n#if U\n#endif\n")
        self.write("main.c", "#include <twice.h>\n")
        messages = self.sinter("-E", "-Wundef", "-Ilib", "main.c").stderr
        self.assertEqual(re.findall(r":(\d):\d+: warning: .*\[(.*)\]", messages),
                         [("3", "-Wmacro-redefined"), ("4", "-Wundef")])
        self.assertEqual(self.sinter("-E", "-Wundef", "-isystem", "lib", "main.c").stderr, "")

    def test_the_use_of_a_system_headers_value_is_the_users_doing(self) -> None:
        self.write("lib/lib.h", "#define ZERO 0\n#define BROKEN(x) (x / ZERO)\n")
        self.write("main.c", "#include <lib.h>\n#include <stdio.h>\nint f(int x) { return BROKEN(x); }\n"
                             'void g(void) { printf("%s", EOF); }\n')
        messages = self.sinter("-c", "-isystem", "lib", "main.c").stderr
        self.assertEqual(re.findall(r":(\d):\d+: warning: .*\[(.*)\]", messages), [("4", "-Wformat")])

    def test_flags_and_pragmas_choose_the_severity(self) -> None:
        self.write("main.c", '#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "-Wcpp"\n#warning one\n'
                             "#pragma GCC diagnostic pop\n#warning two\n")
        for flags, expected in [((), "warning: #warning two [-Wcpp]"), (("-Wno-cpp",), ""), (("-w",), ""),
                                (("-Werror=cpp",), "error: #warning two [-Werror=cpp]"),
                                (("-Wno-error=cpp", "-Werror"), "warning: #warning two [-Wcpp]")]:
            done = self.sinter("-E", *flags, "main.c", status=int("error" in expected))
            self.assertEqual("".join(re.findall(r"main.c:\d+:\d+: (.*)", done.stderr)), expected)

    def test_limits(self) -> None:
        doubling = "#define M0 x\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
        for source, message in [('#include "main.c"\n', "nested more than 200 deep"),
                                (doubling + "#define id(x) x\nid(M40)", "expands? to more than"),
                                ("#define f(x) x\n" + "f(" * 2100 + ")" * 2100, "nested more than"),
                                ("#if " + "(" * 5000 + "\n#endif", "nested more than"),
                                ("#define s(x) #x\n#define t(x) s(x)\n" + "t(" * 50 + '""' + ")" * 50, "more than")]:
            self.refuse(message, "-E", self.write("main.c", source))


if __name__ == "__main__":
    unittest.main()
