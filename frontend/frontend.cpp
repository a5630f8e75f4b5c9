#include "frontend/frontend.h"

#include <fmt/core.h>

#include "frontend/ast/limits.h"
#include "frontend/ast/reporter.h"
#include "frontend/irgen/module_generator.h"
#include "frontend/parse/parse.h"
#include "frontend/sema/check.h"
#include "support/errors.h"

namespace frontend {
namespace {

/// The text without a byte-order mark. Refuses what cannot be source.
std::string_view usableText(const Source& source, support::Diagnostics& diagnostics) {
  std::string_view text = source.text;
  std::string problem;
  if (text.size() > limits::sourceBytes) {
    problem = fmt::format("the source is larger than {} MiB", limits::sourceBytes >> 20);
  } else if (text.find('\0') != std::string_view::npos) {
    problem = "the file has zero bytes in it, so it is binary or UTF-16; save the source as UTF-8";
  }
  if (!problem.empty()) {
    diagnostics.report(support::Severity::Error, {.file = source.name, .lineText = {}}, problem);
    throw support::ReportedError();
  }
  return withoutByteOrderMark(text);
}

/// A file that has been parsed and checked without an error.
struct CheckedFile {
  SourceMap map;
  TranslationUnit unit;

  CheckedFile(const Source& source, const Options& options, const ir::Abi& abi, support::Diagnostics& diagnostics)
      : map(source.name, usableText(source, diagnostics), source.origins), unit(options, abi) {
    Reporter reporter(map, diagnostics);
    parse(map, options, unit, reporter);
    reporter.stopIfFailed();
    check(unit, options, abi, map, reporter);
    reporter.stopIfFailed();
  }
};

}  // namespace

std::unique_ptr<ir::Module> compile(const Source& source, const Options& options, const ir::Abi& abi,
                                    support::Diagnostics& diagnostics) {
  CheckedFile file(source, options, abi, diagnostics);
  return ModuleGenerator(file.unit, file.map, options, abi).generate();
}

std::string dumpTokens(const Source& source, const Options& options, const ir::Abi& abi,
                       support::Diagnostics& diagnostics) {
  SourceMap map(source.name, usableText(source, diagnostics), source.origins);
  TranslationUnit unit(options, abi);
  Reporter reporter(map, diagnostics);
  std::string text = listTokens(map, options, unit, reporter);
  reporter.stopIfFailed();
  return text;
}

std::string dumpAst(const Source& source, const Options& options, const ir::Abi& abi,
                    support::Diagnostics& diagnostics) {
  CheckedFile file(source, options, abi, diagnostics);
  return dump(file.unit, file.map);
}

}  // namespace frontend
