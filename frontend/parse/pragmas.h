#pragma once

#include <string_view>
#include <vector>

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

namespace frontend {

/// Reads the pragmas that the preprocessor has left, in order, into the unit's `pragmas`. One that could change what a
/// program does is obeyed or refused.
class PragmaReader {
 public:
  PragmaReader(TranslationUnit& unit, Reporter& reporter) : unit_(unit), reporter_(reporter) {}

  /// `text` is what follows `#pragma`.
  void read(Position position, std::string_view text);

 private:
  struct Packing {
    std::string_view label;
    uint32_t outer;
  };

  std::string_view take();
  bool accept(std::string_view word);
  /// Each says whether the rest of the pragma was well formed.
  bool readKnown(std::string_view name);
  bool readPack();
  bool readWeak();
  bool readVisibility();
  bool readExternalName();

  TranslationUnit& unit_;
  Reporter& reporter_;
  Position position_ = 0;
  std::vector<std::string_view> words_;  ///< Those still to be read, the next one last.
  std::vector<Packing> packings_;
  std::vector<Visibility> visibilities_;
};

}  // namespace frontend
