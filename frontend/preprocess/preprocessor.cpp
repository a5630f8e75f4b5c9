#include "frontend/preprocess/preprocessor.h"

#include <fmt/core.h>

#include "frontend/preprocess/limits.h"
#include "frontend/preprocess/predefined.h"

namespace frontend::preprocessor {
namespace {

bool isIntrinsicsHeader(std::string_view name) {
  return name.ends_with("intrin.h") || name.starts_with("arm_") || name == "mm_malloc.h";
}

}  // namespace

Preprocessor::Preprocessor(const Options& options, const PreprocessorSettings& settings,
                           support::Diagnostics& diagnostics, Preprocessed& result)
    : options_(options),
      settings_(settings),
      result_(result),
      messages_(origins_, diagnostics),
      headers_(settings, settings.trigraphs || !options.gnu, origins_, messages_),
      expander_(*this, macros_, origins_, messages_, {settings.isAssembly, !options.gnu}),
      writer_(origins_, messages_, settings.hasLineMarkers, settings.isAssembly) {}

void Preprocessor::run(std::string_view name, std::string_view text) {
  mainFile_ = headers_.makeFile(name, text);
  origins_.listFile(name);
  enter({&mainFile_}, noSpot);
  origins_.addToken(0, {current().lexer.spot()});
  if (text.find('\0') != std::string_view::npos) {
    messages_.fatal({current().lexer.spot()},
                    "the file has zero bytes in it, so it is binary or UTF-16; save the source as UTF-8");
  }
  readStartingFiles();
  readToEnd();
  messages_.stopIfFailed();
  result_.text = settings_.definitions == ShownDefinitions::Only ? macros_.definitions() : writer_.finish();
}

/// What comes before the first line: the predefined macros, -D and -U, the C library's own macros, and -include.
void Preprocessor::readStartingFiles() {
  File builtIn = headers_.makeFile("<built-in>", predefinedMacros(options_, settings_));
  enter({&builtIn, true}, noSpot);
  readToEnd();

  std::string directives;
  // The empty line keeps a last backslash from swallowing the next directive.
  for (const std::string& line : settings_.macroDirectives) directives += line + "\n\n";
  File commandLine = headers_.makeFile("<command-line>", directives);
  enter({&commandLine}, noSpot);
  Origin origin = {current().lexer.spot()};
  readToEnd();

  auto readHeader = [&](const HeaderName& name, bool isOptional) {
    FoundFile found = headers_.find(name, {&commandLine}, false);
    if (found.file == nullptr && isOptional) return;
    if (found.file == nullptr) {
      messages_.fatal(origin, fmt::format("cannot find '{}', which -include names", name.text));
    }
    include(found, {});
    if (open_.size() > 1) readToEnd();
  };
  if (!options_.freestanding) readHeader({"stdc-predef.h", true, origin}, true);
  for (const std::string& path : settings_.forcedIncludes) readHeader({path, false, origin}, false);
}

/// Reads the current file, and leaves it.
void Preprocessor::readToEnd() {
  outermost_ = open_.size();
  for (Token token = expander_.next(); !token.isEnd(); token = expander_.next()) {
    if (token.is("_Pragma")) {
      readPragmaOperator(token);
    } else {
      writer_.write(token, expander_.anchor());
    }
  }
  leave();
}

Token Preprocessor::next() {
  for (;;) {
    Token token = current().lexer.next();
    if (token.isEnd() && open_.size() > outermost_) {
      leave();
      continue;
    }
    if (token.startsLine) ++current().linesSeen;
    if (token.startsLine && token.isHash() && carryOutDirective(token)) continue;
    if (!poisoned_.empty() && poisoned_.contains(token.text)) {
      messages_.error(token.origin, fmt::format("'{}' is poisoned by '#pragma GCC poison'", token.text));
    }
    return token;
  }
}

bool Preprocessor::isAtLeftParen() {
  return current().lexer.isAtLeftParen();
}

void Preprocessor::enter(const FoundFile& found, Spot includedAt) {
  const SourceText& source = *found.file->source;
  Label label = {found.file->path, 1, found.isSystem, includedAt};
  if (includedAt != noSpot) writer_.moveTo(includedAt);
  writer_.mark(label, open_.empty() ? "" : " 1");
  open_.push_back({found, Lexer(source.text, origins_.addReading(source, label), settings_.isAssembly, messages_)});
}

void Preprocessor::leave() {
  for (const Conditional& conditional : current().conditionals) {
    messages_.error(conditional.directive.origin,
                    fmt::format("this '#{}' has no '#endif'", conditional.directive.text));
  }
  open_.pop_back();
  if (open_.empty()) return;
  Label label = origins_.labelAt(current().lexer.spot());
  if (current().linesSeen > 0) ++label.line;  // The lexer is at the end of the #include line.
  writer_.mark(label, " 2");
}

void Preprocessor::include(const HeaderName& name, bool isNext) {
  FoundFile found = headers_.find(name, current().found, isNext);
  if (found.file != nullptr) return include(found, name.origin);
  if (isIntrinsicsHeader(name.text)) {
    messages_.fatal(name.origin, fmt::format("the intrinsics header '{}' is not supported", name.text));
  }
  if (!settings_.mayLackHeaders) messages_.fatal(name.origin, fmt::format("cannot find the header '{}'", name.text));
  result_.headers.push_back({name.text, name.isAngled || current().found.isSystem});
}

void Preprocessor::include(const FoundFile& found, Origin origin) {
  File& file = *found.file;
  if (headers_.isIncludedOnce(file) || macros_.find(file.guard) != nullptr) return;
  if (!file.isListed) result_.headers.push_back({std::string(file.path), found.isSystem});
  file.isListed = true;

  includedBytes_ += file.source->text.size();
  if (origin.spot == noSpot) origin = {current().lexer.spot()};
  if (open_.size() > limits::includeDepth) {
    messages_.fatal(origin, fmt::format("includes are nested more than {} deep; does '{}' lack an include guard?",
                                        limits::includeDepth, file.path));
  }
  if (++inclusions_ > limits::inclusions || includedBytes_ > limits::includedBytes) {
    messages_.fatal(origin, fmt::format("more than {} files or {} MiB are included", limits::inclusions,
                                        limits::includedBytes >> 20));
  }
  enter(found, current().linesSeen > 0 ? origins_.useOf(origin) : noSpot);
}

std::string Preprocessor::valueOf(Builtin builtin, Spot spot) {
  Label label = origins_.labelAt(spot);
  switch (builtin) {
    case Builtin::File: return quote(settings_.filePrefixes.apply(label.file));
    case Builtin::FileName: return quote(label.file.substr(label.file.rfind('/') + 1));
    case Builtin::BaseFile: return quote(settings_.filePrefixes.apply(mainFile_.path));
    case Builtin::Line: return std::to_string(label.line);
    case Builtin::Counter: return std::to_string(counter_++);
    case Builtin::IncludeLevel: return std::to_string(open_.size() - 1);
    case Builtin::Date: return quote(formatBuildTime("%b %e %Y"));
    case Builtin::Time: return quote(formatBuildTime("%T"));
    default: return quote(formatFileTime(current().found.file->path, "%a %b %e %T %Y"));
  }
}

}  // namespace frontend::preprocessor

namespace frontend {

std::string PrefixMap::apply(std::string_view path) const {
  for (auto pair = fromTo.rbegin(); pair != fromTo.rend(); ++pair) {
    if (path.starts_with(pair->first)) return pair->second + std::string(path.substr(pair->first.size()));
  }
  return std::string(path);
}

Preprocessed preprocess(std::string_view name, std::string_view text, const Options& options,
                        const PreprocessorSettings& settings, support::Diagnostics& diagnostics) {
  Preprocessed result;
  preprocessor::Preprocessor(options, settings, diagnostics, result).run(name, text);
  return result;
}

}  // namespace frontend
