"""The packages work wherever they are unpacked, without the checkout."""
import shutil
import unittest

from harness import ROOT, SINTER, TARGETS, ScratchTest


class Packages(ScratchTest):
    def pack(self, generator, pattern):
        self.command("cpack", "--config", SINTER.parent / "CPackConfig.cmake", "-G", generator, "-B", self.folder)
        shutil.rmtree(self.folder / "_CPack_Packages")
        return next(self.folder.glob(pattern))

    def check_tree(self, tree):
        moved = tree.rename(self.folder / "moved elsewhere")
        self.assertEqual([path for path in moved.rglob("*") if path.is_symlink()], [])
        self.write("hello.sy", "int main() { putint(42); return 0; }")
        self.write("hello.c", '#include <stdio.h>\nint main(void) { printf("%d", 42); }')
        (self.folder / "link").symlink_to(moved / "bin/sinter")
        for target in TARGETS:
            for source in "hello.sy", "hello.c":
                done = self.command("./link", "-v", "-O2", f"--target={target}", "--run", source)
                self.assertEqual(done.stdout, "42")
                self.assertIn(str(moved / "lib/sinter"), done.stderr)
                self.assertNotIn(str(SINTER.parent / "lib"), done.stderr)
                self.assertNotIn(str(ROOT / "stdlib"), done.stderr)
        self.assertIn(".B \\-\\-stop\\-after=PASS\nWrite", (moved / "share/man/man1/sinter.1").read_text())
        self.assertIn("MIT License", (moved / "share/doc/sinter/copyright").read_text())
        self.assertTrue((moved / "share/bash-completion/completions/sinter").exists())

    def test_installed_tree(self):
        self.command("cmake", "--install", SINTER.parent, "--prefix", self.folder / "installed")
        self.check_tree(self.folder / "installed")

    def test_archive(self):
        archive = self.pack("TGZ", "*.tar.gz")
        self.command("tar", "xf", archive)
        self.check_tree(self.folder / archive.name.removesuffix(".tar.gz"))

    @unittest.skipUnless(shutil.which("dpkg-deb"), "not a Debian system")
    def test_debian_package(self):
        package = self.pack("DEB", "*.deb")
        needs = self.command("dpkg-deb", "--field", package, "Depends").stdout
        self.assertRegex(needs, "binutils.*gcc.*qemu-user.*libc6 ")
        self.assertNotRegex(needs, "antlr|jre")
        self.command("dpkg-deb", "--extract", package, "root")
        self.check_tree(self.folder / "root/usr")


class Completion(ScratchTest):
    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_sinter "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        done = self.command("bash", "-c", script, "-", ROOT / "packaging/completion.bash", SINTER, *words)
        return done.stdout.split()

    def test_options_values_and_passes(self):
        self.assertEqual(self.complete("--tar"), ["--target="])
        self.assertEqual(self.complete("--target", "="), ["x86_64", "aarch64", "riscv64"])
        self.assertEqual(self.complete("--emit", "=", "m"), ["mir"])
        self.assertEqual(self.complete("--disable-pass", "=", "peephole,shr"), ["peephole,shrink-wrap"])
        self.assertEqual(self.complete("hel"), [])


if __name__ == "__main__":
    unittest.main()
