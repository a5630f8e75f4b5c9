"""The library's reading and printing of numbers, against glibc's, on seeded random and borderline values."""
import ctypes
import random
import struct
import unittest
from decimal import Decimal, getcontext

from harness import TARGETS, ScratchTest

SEED = 1
getcontext().prec = 400
libc = ctypes.CDLL(None)
libc.strtof.restype = ctypes.c_float


def float_of(bits):
    return struct.unpack("f", struct.pack("I", bits))[0]


def glibc_print(form, value):
    text = ctypes.create_string_buffer(2000)
    libc.snprintf(text, len(text), form.encode(), ctypes.c_double(value) if isinstance(value, float) else value)
    return text.value.decode()


def glibc_read(text):
    return libc.strtof(text.encode(), None)


def near_ties(generator):
    """The exact middle of two neighbouring floats, and the closest of misses on both sides."""
    bits = generator.choice([generator.randrange(0x7F7FFFFF), generator.randrange(0x1000000), generator.randrange(4)])
    middle = (Decimal(float_of(bits)) + Decimal(float_of(bits + 1))) / 2
    nudge = middle.scaleb(-generator.randrange(8, 200))
    return [str(middle), str(middle + nudge), str(middle - nudge), f"{middle:.14e}", float(middle).hex()]


def spellings(generator):
    texts = ["0", "-0", "+1", ".5", "5.", "1e39", "1e-46", "7e-46", "7.1e-46", "3.4028235e38", "3.4028235677973366e38",
             "3.4028235677973367e38", "inf", "-Infinity", "nan", "0x.AP-3", "0X1", "0x1p-149", "0x1p-150", "0x1p128",
             "0x1.000001p0", "0x1.00000100000000000000001p0", "0x1.ffffffp127", "1e99999999999999999999", "0e999",
             "1e-99999999999999999999", "0." + "0" * 2000 + "1e2001", "1" + "0" * 2000 + "e-2000", "00012.50E+1",
             "16777217." + "0" * 1500 + "1"]
    for _ in range(1500):
        digits = str(generator.randrange(10 ** generator.randrange(1, 25)))
        point = generator.randrange(len(digits) + 1)
        texts.append(f"{generator.choice(['', '-'])}{digits[:point]}.{digits[point:]}e{generator.randrange(-60, 45)}")
        texts.append(f"{generator.uniform(-1000, 1000):.{generator.randrange(9)}f}")
        texts.append(f"0x{generator.getrandbits(generator.randrange(1, 90)):x}p{generator.randrange(-220, 130)}")
        texts += near_ties(generator)
    return texts


def conversions(generator, letters):
    for letter in letters:
        yield f"%{letter}"
        for _ in range(6):
            flags = "".join(flag for flag in "-+ #0" if generator.random() < 0.25)
            precision = generator.choice(["", ".0", ".1", ".3", ".12", ".60"])
            yield f"%{flags}{generator.choice(['', '3', '25'])}{precision}{letter}"


class Numbers(ScratchTest):
    def check(self, source, given, expected):
        self.write("numbers.sy", source)
        for target in TARGETS:
            lines = self.sinter(f"--target={target}", "--run", "numbers.sy", stdin=given).stdout.split("\n")[:-1]
            self.assertEqual(len(lines), len(expected))
            wrong = [(case, line, answer) for line, (case, answer) in zip(lines, expected) if line != answer]
            self.assertEqual(wrong[:5], [], target)

    def check_conversions(self, kind, forms, texts, values):
        calls = "".join(f'putf("{form}\\n", x);\n' for form in forms)
        source = f"int main() {{ int n = getint(); while (n) {{ {kind} x = get{kind}();\n{calls} n = n - 1; }} }}"
        expected = [(form, glibc_print(form, value)) for value in values for form in forms]
        self.check(source, " ".join([str(len(texts)), *texts]), expected)

    def test_getfloat_and_putfloat(self):
        texts = spellings(random.Random(SEED))
        source = "int main() { int n = getint(); while (n) { putfloat(getfloat()); putch(10); n = n - 1; } }"
        expected = [(text, glibc_print("%a", glibc_read(text))) for text in texts]
        self.check(source, "\n".join([str(len(texts)), *texts]), expected)

    def test_putf_of_floats(self):
        generator = random.Random(SEED)
        values = [0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 9.5, 99999.5, 1e6, 0.0001, 0.00001, float("inf"), float("nan")]
        values = [glibc_read(repr(value)) for value in values]
        values += [float_of(generator.randrange(0x7F800000)) for _ in range(100)]
        values += [generator.randrange(-4000, 4000) / 16 for _ in range(100)]
        forms = list(conversions(generator, "feEgGaA"))
        self.check_conversions("float", forms, [value.hex() for value in values], values)

    def test_putf_of_integers(self):
        generator = random.Random(SEED)
        values = [0, 1, -1, 2 ** 31 - 1, -2 ** 31] + [generator.randrange(-70000, 70000) for _ in range(30)]
        forms = [*conversions(generator, "diuxXo"), "%hd", "%hhu", "100%% %d"]
        self.check_conversions("int", forms, list(map(str, values)), values)


if __name__ == "__main__":
    unittest.main()
