#pragma once

#include <functional>

#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {
class Expander;
class MacroTable;
class Messages;
struct HeaderName;

/// What a condition may ask about.
struct ConditionContext {
  Expander& expander;
  const MacroTable& macros;
  Messages& messages;
  bool hasUnsignedChar;
  bool hasUnsignedWchar;
  std::function<bool(const HeaderName& name, bool isNext)> hasHeader;
};

/// The truth of the tokens after `#if` or `#elif`, computed in 64 bits. False after an error.
bool evaluateCondition(const Token& directive, TokenSpan line, const ConditionContext& context);

}  // namespace frontend::preprocessor
