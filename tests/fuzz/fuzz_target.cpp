// A libFuzzer target that compiles each input as SINTER_FUZZ_LANGUAGE. Refusing it is fine; a crash, a hang, an
// internal error or a complaint from a sanitizer is a finding.

#include <cstdint>
#include <string>

#include "driver/compile/compiler.h"
#include "driver/session.h"
#include "support/errors.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string text(data, data + size);
  // The length picks the flags, which leaves every byte to the program.
  std::vector<std::string> words = {"-S", "-Wall", "--verify-each", size % 4 == 0 ? "-O0" : "-O2", "input.sy"};
  if (size % 3 != 0) words.emplace_back(size % 3 == 1 ? "--target=aarch64" : "--target=riscv64");
  if (size % 5 == 0) words.emplace_back("-std=sysy-ext");
  if (size % 11 == 0) words.emplace_back("-g");
  if (size % 13 == 0) words.insert(words.end(), {"--threads=2", "--thread-threshold=0"});
  if (size % 7 == 0) words.emplace_back("--checked");
  try {
    driver::Options options = driver::parseOptions(words);
    driver::Session session;
    driver::Compiler(options, session).compile("input", text, driver::Language::SINTER_FUZZ_LANGUAGE);
  } catch (const support::ReportedError&) {
    return 0;
  } catch (const support::UserError&) {
    return 0;
  }
  return 0;
}
