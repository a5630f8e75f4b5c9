"""./dev on a machine whose package manager and build tools only note how they were called."""
import shutil
import unittest

from harness import ROOT, ScratchTest

NOTE_CALL = '#!/bin/sh\necho "${0##*/} $*" >>calls\n'


class Dev(ScratchTest):
    def calls_of_build(self, package_status):
        shutil.copy(ROOT / "dev", self.folder)
        programs = {"bin/apt-get": NOTE_CALL, "bin/cmake": NOTE_CALL, "bin/sudo": '#!/bin/sh\nexec "$@"\n',
                    "bin/dpkg-query": f"#!/bin/sh\necho {package_status}\n", "build/sinter": ""}
        for name, text in programs.items():
            self.write(name, text).chmod(0o755)
        self.environment["PATH"] = f"{self.folder / 'bin'}:{self.environment['PATH']}"
        self.command("./dev", "build")
        return self.read("calls")

    def test_configures_again_after_installing(self):
        self.assertRegex(self.calls_of_build("absent"), r"apt-get install .*libfmt-dev.*\ncmake -S .*\ncmake --build")

    def test_only_builds_when_nothing_is_missing(self):
        self.assertRegex(self.calls_of_build("installed"), r"\Acmake --build .*\n\Z")


if __name__ == "__main__":
    unittest.main()
