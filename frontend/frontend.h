#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "frontend/options.h"

namespace ir {
class Abi;
class Module;
}  // namespace ir

namespace support {
class Diagnostics;
}

namespace frontend {
class Origins;

struct Source {
  std::string_view name;
  std::string_view text;             ///< The file's bytes, or what the preprocessor made of them.
  const Origins* origins = nullptr;  ///< The preprocessor's, if it made the text.
};

/// Parses and checks one file, and translates it to SSA IR. The caller sets the module's target.
///
/// Errors and warnings go to `diagnostics`; after any error, throws support::ReportedError.
/// Needs a stack of `stackBytes`, because it recurses as deep as the source nests.
std::unique_ptr<ir::Module> compile(const Source& source, const Options& options, const ir::Abi& abi,
                                    support::Diagnostics& diagnostics);

/// Parses and checks as compile() does, and returns the typed syntax tree as text, a node on each line.
std::string dumpAst(const Source& source, const Options& options, const ir::Abi& abi,
                    support::Diagnostics& diagnostics);

/// The tokens of one file, each on a line with its position and kind. Those of system headers are left out.
std::string dumpTokens(const Source& source, const Options& options, const ir::Abi& abi,
                       support::Diagnostics& diagnostics);

/// Enough stack for the deepest source that the limits allow.
constexpr size_t stackBytes = size_t{1} << 30;

}  // namespace frontend
