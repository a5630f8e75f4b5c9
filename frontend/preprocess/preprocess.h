#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/ast/origins.h"
#include "frontend/options.h"

namespace frontend {

/// The version that `__GNUC__` claims. With a later one, the C library's headers use types that sinter lacks.
constexpr std::string_view gnuVersion = "4.2.1";

/// What the predefined macros say about the target.
struct TargetMacros {
  std::string_view own;  ///< Lines of `NAME VALUE`, such as `__x86_64__ 1`.
  bool hasUnsignedWchar = false;
  bool hasQuadLongDouble = false;  ///< IEEE binary128, and not the x87's format.
};

/// Where headers are looked for, in this order.
struct IncludeFolders {
  std::vector<std::string> quoted;  ///< -iquote: only for `#include "..."`.
  std::vector<std::string> user;    ///< -I
  std::vector<std::string> system;  ///< -isystem, the standard folders, and -idirafter.
};

/// -fmacro-prefix-map and its like: a path that starts with `from` is shown with `to` in its place.
struct PrefixMap {
  std::vector<std::pair<std::string, std::string>> fromTo;

  /// The last pair that fits counts.
  std::string apply(std::string_view path) const;
};

/// Which `#define` lines the preprocessor's text holds.
enum class ShownDefinitions : uint8_t {
  None,
  InPlace,  ///< -dD
  Only,     ///< -dM: nothing but the macros that are defined at the end.
};

struct PreprocessorSettings {
  TargetMacros target;
  IncludeFolders folders;
  std::vector<std::string> macroDirectives;  ///< For each -D and -U, a line such as `#define NAME 1`.
  std::vector<std::string> forcedIncludes;   ///< -include
  PrefixMap filePrefixes;                    ///< For `__FILE__`.
  ShownDefinitions definitions = ShownDefinitions::None;
  bool hasLineMarkers = true;
  bool isAssembly = false;          ///< A .S file, where `#` may also start a comment.
  bool trigraphs = false;           ///< -trigraphs. The strict standards have them anyway.
  bool onlyStandardMacros = false;  ///< -undef
  bool listsMacros = false;         ///< In the result, for an editor.
  bool mayLackHeaders = false;      ///< -MG: a missing header is only listed.

  /// The bytes of a file, or nothing if there is no such file. May throw a support::UserError.
  std::function<std::optional<std::string>(const std::string& path)> readFile;
};

struct Header {
  std::string path;
  bool isSystem = false;
};

struct MacroDefinition {
  std::string_view name;
  std::string line;  ///< `#define ...`
  Spot spot;
};

struct Preprocessed {
  std::string text;  ///< Tokens, and a `#pragma` or `#ident` line for each one that the compiler has to see.
  Origins origins;
  std::vector<MacroDefinition> macros;  ///< In order, if the settings ask for them.
  std::vector<Header> headers;          ///< Each file that was included, once.
};

/// Carries out the directives of a C file and expands its macros.
///
///     #define TWICE(x) ((x) + (x))
///     #if __STDC__                     =>   int n = ((3) + (3));
///     int n = TWICE(3);
///     #endif
///
/// Errors and warnings go to `diagnostics`; after any error, throws support::ReportedError.
Preprocessed preprocess(std::string_view name, std::string_view text, const Options& options,
                        const PreprocessorSettings& settings, support::Diagnostics& diagnostics);

}  // namespace frontend
