#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "backend/mir/function.h"

namespace backend {

/// Any bytes, in quotes and with the assembler's escapes.
std::string assemblyString(std::string_view bytes);

/// Collects assembly text, and knows how symbols and labels are spelled.
class AssemblyWriter {
 public:
  AssemblyWriter& operator<<(std::string_view text) {
    text_ += text;
    return *this;
  }
  AssemblyWriter& operator<<(char character) {
    text_ += character;
    return *this;
  }
  template <std::integral Integer>
  AssemblyWriter& operator<<(Integer number) {
    return *this << std::to_string(number);
  }

  /// Any bytes may be a name; an unusual one is quoted.
  AssemblyWriter& symbol(std::string_view name);
  /// `+8`, `-8`, or nothing for 0.
  AssemblyWriter& addend(int64_t offset);
  /// A whole line that switches to a section. The assembler knows the type from the name.
  AssemblyWriter& section(std::string_view name, std::string_view flags);

  // Labels carry their function's name, so that editing one function leaves the others' text alone.
  void enterFunction(const MachineFunction& function) { function_ = &function; }
  const MachineFunction& function() const { return *function_; }
  AssemblyWriter& label(const Block* block) { return localLabel("", block->index); }
  AssemblyWriter& jumpTableLabel(const Block* block) { return localLabel("table", block->index); }
  /// Returns the name, and writes nothing.
  std::string debugLabel(uint32_t number) const;
  /// The symbol or constant.
  AssemblyWriter& anchor(Anchor anchor);

  std::string take() { return std::move(text_); }

 private:
  AssemblyWriter& localLabel(std::string_view kind, uint32_t number);

  std::string text_;
  const MachineFunction* function_ = nullptr;
};

}  // namespace backend
