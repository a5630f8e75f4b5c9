#include "driver/lsp/document.h"

#include <algorithm>
#include <set>

#include "backend/mir/target.h"
#include "backend/targets.h"
#include "driver/compile/preprocessing.h"
#include "driver/options/words.h"
#include "driver/toolchain/platform.h"
#include "support/errors.h"

namespace driver::lsp {
namespace {
using frontend::Cursor;
using frontend::Description;

/// How many times half-written code is mended and analysed again.
constexpr int maxMendings = 3;

/// Opening a file must not be able to write or run anything, so it may choose only these.
bool isAboutLanguage(const std::string& flag) {
  bool isWarning = flag.starts_with("-W") && flag.find(',') == std::string::npos;
  return isWarning || flag.starts_with("-std=") || (flag.starts_with("-D") && flag.size() > 2);
}

bool isError(const support::Message& message) {
  return message.severity == support::Severity::Error;
}

Description describeMacro(const frontend::MacroDefinition& macro, const frontend::Origins& origins) {
  support::Place place = origins.place(macro.spot);
  Description description = {frontend::EntityKind::Macro, std::string(macro.name), macro.line};
  description.end = {place.line, place.column};
  if (!place.file.starts_with('<')) description.place = {std::string(place.file), description.end};
  return description;
}

/// The braces that the text leaves open, roughly: those in comments and strings count too.
size_t openBraces(const std::string& text) {
  return std::max<ptrdiff_t>(0, std::ranges::count(text, '{') - std::ranges::count(text, '}'));
}

}  // namespace

struct Document::Analysis {
  std::string text;
  frontend::Preprocessed preprocessed;
  std::vector<support::Message> messages;
  std::optional<frontend::Index> index;  ///< None if the preprocessor has failed.

  bool isWhole() const { return index && index->isWhole(); }
};

Document::Document(std::string path, std::string text, Language language, std::vector<std::string> flags,
                   OpenFiles openFiles)
    : path_(std::move(path)),
      lines_(std::move(text)),
      language_(language),
      flags_(std::move(flags)),
      openFiles_(std::move(openFiles)) {
  try {
    std::vector<std::string> all = flags_;
    std::ranges::copy_if(firstLineWords(lines_.text(), "flags"), std::back_inserter(all), isAboutLanguage);
    parseOptions(all);
    flags_ = std::move(all);
  } catch (const support::UserError&) {
    // The line is still being typed.
  }
}

Document::~Document() = default;

void Document::forget() {
  asWritten_.reset();
  mended_.reset();
}

std::unique_ptr<Document::Analysis> Document::analyse(std::string text) const {
  auto analysis = std::make_unique<Analysis>();
  analysis->text = std::move(text);
  Options options = parseOptions(flags_);
  frontend::Options chosen = options.frontendOptions(language_);
  support::Diagnostics diagnostics(options.diagnosticOptions());
  frontend::Source source = {path_, analysis->text};
  try {
    if (language_ == Language::C) {
      frontend::PreprocessorSettings settings = preprocessorSettings(options, false);
      settings.listsMacros = true;
      settings.readFile = [this, fromDisk = settings.readFile](const std::string& path) {
        const std::string* open = openFiles_(path);
        return open != nullptr ? *open : fromDisk(path);
      };
      analysis->preprocessed = frontend::preprocess(path_, analysis->text, chosen, settings, diagnostics);
      source = {path_, analysis->preprocessed.text, &analysis->preprocessed.origins};
    }
    const backend::Target* target = backend::findTarget(options.chosenPlatform().name, options.chosenMarch());
    analysis->index.emplace(source, chosen, *target->aggregateAbi, diagnostics);
  } catch (const support::ReportedError&) {
    // The messages say why.
  }
  analysis->messages = diagnostics.messages();
  return analysis;
}

const Document::Analysis& Document::asWritten() {
  if (!asWritten_) asWritten_ = analyse(lines_.text());
  return *asWritten_;
}

/// A syntax error costs the whole function around it, which is the one that the user is working in. So the faulty
/// lines are blanked and open braces closed, which leaves every other name in its place.
const Document::Analysis& Document::mended() {
  if (asWritten().isWhole()) return *asWritten_;
  if (mended_) return *mended_;
  const Analysis* latest = asWritten_.get();
  for (int attempt = 0; attempt < maxMendings && !latest->isWhole(); ++attempt) {
    std::string text = latest->text;
    if (size_t open = openBraces(text); open > 0) {
      text += '\n' + std::string(open, '}');
    } else {
      std::set<uint32_t, std::greater<>> faulty;
      for (const support::Message& message : latest->messages) {
        if (isError(message) && message.file == path_) faulty.insert(message.line);
      }
      for (uint32_t line : faulty) text = TextLines(text).withoutLine(line);
    }
    mended_ = analyse(std::move(text));
    latest = mended_.get();
  }
  return *latest;
}

const std::vector<support::Message>& Document::messages() {
  return asWritten().messages;
}

std::optional<Description> Document::describe(Cursor cursor) {
  const Analysis& analysis = mended();
  if (!analysis.index) return std::nullopt;
  if (std::optional<Description> found = analysis.index->describe(cursor)) return found;

  std::optional<Description> found;
  std::string_view word = lines_.wordAt(cursor).first;
  for (const frontend::MacroDefinition& macro : analysis.preprocessed.macros) {
    if (macro.name != word) continue;
    Description candidate = describeMacro(macro, analysis.preprocessed.origins);
    bool isLater = candidate.place && candidate.place->file == path_ && candidate.end.line > cursor.line;
    if (!found || !isLater) found = std::move(candidate);
  }
  if (found || asWritten().isWhole() || !lines_.memberPathAt(cursor).empty()) return found;
  // The cursor may be on a line that was blanked.
  for (Description& visible : analysis.index->visibleAt(cursor)) {
    if (visible.name == word) return std::move(visible);
  }
  return std::nullopt;
}

std::vector<frontend::FilePlace> Document::references(Cursor cursor) {
  const Analysis& analysis = mended();
  return analysis.index ? analysis.index->references(cursor) : std::vector<frontend::FilePlace>();
}

std::vector<Description> Document::outline() {
  const Analysis& analysis = mended();
  return analysis.index ? analysis.index->outline() : std::vector<Description>();
}

std::vector<Description> Document::completions(Cursor cursor) {
  const Analysis& analysis = mended();
  if (!analysis.index) return {};
  std::vector<std::string> path = lines_.memberPathAt(cursor);
  if (!path.empty()) return analysis.index->membersAfter(cursor, path);

  std::vector<Description> found = analysis.index->visibleAt(cursor);
  for (const frontend::MacroDefinition& macro : analysis.preprocessed.macros) {
    found.push_back(describeMacro(macro, analysis.preprocessed.origins));
  }
  // The headers are full of reserved names.
  std::string_view typed = lines_.wordAt(cursor).first;
  std::erase_if(found, [&](const Description& one) {
    return one.name.starts_with('_') && !typed.starts_with('_') && !(one.place && one.place->file == path_);
  });
  return found;
}

}  // namespace driver::lsp
