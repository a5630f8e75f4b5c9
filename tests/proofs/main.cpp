// prove BEFORE.ir AFTER.ir [BOUND [STEPS]]: prints a verdict for each function that differs between the two files.
#include <fstream>
#include <iostream>
#include <sstream>

#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "support/diagnostics.h"
#include "support/errors.h"
#include "tests/proofs/compare.h"

namespace {

std::unique_ptr<ir::Module> readModule(const std::string& path, support::Diagnostics& diagnostics) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return ir::parseModule(path, text.str(), diagnostics);
}

/// Returns whether no function was found to differ.
bool compareModules(const ir::Module& before, const ir::Module& after, proofs::Effort effort) {
  bool agree = true;
  for (const ir::Function* first : before.functions()) {
    ir::Symbol* found = after.find(first->name);
    const ir::Function* second = found ? ir::asFunction(found) : nullptr;
    if (!first->hasBody() || !second || ir::printFunction(*first) == ir::printFunction(*second)) continue;
    std::string verdict = second->hasBody() ? proofs::compare(*first, *second, effort) : "unproved: its body is gone";
    agree &= !verdict.starts_with("differs");
    std::cout << first->name << ' ' << verdict << std::endl;
  }
  return agree;
}

}  // namespace

int main(int count, char** words) {
  support::Diagnostics diagnostics;
  try {
    if (count < 3) throw std::runtime_error("usage: prove BEFORE.ir AFTER.ir [BOUND [STEPS]]");
    proofs::Effort effort;
    if (count > 3) effort.bound = std::stoul(words[3]);
    if (count > 4) effort.steps = std::stoul(words[4]);
    std::unique_ptr<ir::Module> before = readModule(words[1], diagnostics);
    return compareModules(*before, *readModule(words[2], diagnostics), effort) ? 0 : 1;
  } catch (const support::ReportedError&) {
    std::cerr << diagnostics.takeText();
  } catch (const std::exception& failure) {
    std::cerr << "prove: " << failure.what() << '\n';
  }
  return 2;
}
