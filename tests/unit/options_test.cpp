#include "driver/options/options.h"

#include <doctest/doctest.h>

#include "driver/options/words.h"
#include "driver/system/process.h"
#include "driver/toolchain/platform.h"
#include "support/errors.h"

namespace driver {
using Words = std::vector<std::string>;

TEST_CASE("options and files come in any order") {
  Options options = parseOptions({"case.sysy", "-S", "-o", "case.s", "-O1"});
  CHECK(options.inputs.size() == 1);
  CHECK(options.output == "case.s");
  CHECK(options.goal == Goal::Assembly);
  CHECK(options.passes.optimise == true);
}

TEST_CASE("an optional value never takes the next word") {
  Options options = parseOptions({"-O", "a.c", "--print-changed", "b.c", "-g", "c.c"});
  CHECK(options.inputs.size() == 3);
  CHECK(options.printChanged == "");
}

TEST_CASE("the last level and the earliest goal win") {
  Options options = parseOptions({"-O2", "-O0", "-S", "-c"});
  CHECK(options.passes.optimise == false);
  CHECK(options.goal == Goal::Assembly);
}

TEST_CASE("-x holds for the files that follow it") {
  Options options = parseOptions({"a", "-xc", "b", "-x", "none", "c"});
  CHECK(options.inputs[0].language == Language::FromSuffix);
  CHECK(options.inputs[1].language == Language::C);
  CHECK(options.inputs[2].language == Language::FromSuffix);
}

TEST_CASE("macros and libraries keep their order") {
  Options options = parseOptions({"-DA=1", "-lz", "-U", "A", "x.o", "-I", "dir", "-l", "m"});
  CHECK(options.preprocessor.macroDirectives == Words{"#define A 1", "#undef A"});
  CHECK(options.preprocessor.folders.user == Words{"dir"});
  CHECK(options.inputs[0].path == "-lz");
  CHECK(options.inputs[1].path == "x.o");
  CHECK(options.inputs[2].path == "-lm");
}

TEST_CASE("targets may be triples") {
  CHECK(findPlatform("aarch64-unknown-linux-gnu").name == "aarch64");
  CHECK(findPlatform("arm64").name == "aarch64");
  CHECK(findPlatform("x86_64-pc-linux-gnu").name == "x86_64");
  CHECK_THROWS_AS(findPlatform("arm64-apple-darwin"), support::UserError);
  CHECK_THROWS_AS(findPlatform("mips64"), support::UserError);
}

TEST_CASE("unknown options and bad values are errors") {
  for (const char* word : {"--stat", "-m32", "-Sc", "-O7", "-Wal", "-fshort-enums", "-ffast-math", "-std=c++17",
                           "-march=native", "--emit=pdf", "-o", "--stats=1", "--update", "--time-limit=0"}) {
    CAPTURE(word);
    CHECK_THROWS_AS(parseOptions({word}), support::UserError);
  }
}

TEST_CASE("a flags line may follow a byte order mark and end in CRLF") {
  CHECK(firstLineWords("\xEF\xBB\xBF// flags: -O2 '-DA=b c'\r\nint x;", "flags") == Words{"-O2", "-DA=b c"});
  CHECK(firstLineWords("int x;\n// flags: -O2\n", "flags").empty());
}

TEST_CASE("printed commands can be pasted into a shell") {
  CHECK(quoteWords({"as", "a b.s", "it's", "$x", ""}) == R"(as 'a b.s' 'it'\''s' '$x' '')");
}

}  // namespace driver
