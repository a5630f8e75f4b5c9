#include "frontend/preprocess/expander.h"

#include <fmt/core.h>

#include <utility>

#include "frontend/features.h"
#include "frontend/preprocess/limits.h"
#include "frontend/preprocess/messages.h"

namespace frontend::preprocessor {

Expander::Input::Input(Expander& expander, TokenSpan tokens, Origin end)
    : expander_(expander), listsBefore_(expander.lists_.size()), owedSpace_(std::exchange(expander.owesSpace_, false)) {
  if (++expander.nesting_ > limits::nesting) {
    expander.messages_.fatal(end, fmt::format("macro calls are nested more than {} deep", limits::nesting));
  }
  expander.lists_.push_back({{}, tokens, nullptr, end});
}

Expander::Input::~Input() {
  while (expander_.lists_.size() > listsBefore_) expander_.dropList();
  --expander_.nesting_;
  expander_.owesSpace_ = owedSpace_;
}

Tokens Expander::expandAll(TokenSpan tokens, Origin end) {
  Input input(*this, tokens, end);
  Tokens expanded;
  expanded.reserve(tokens.size());
  for (Token token = next(); !token.isEnd(); token = next()) {
    expanded.push_back(token);
    spend(0, expanded.size(), end);
  }
  return expanded;
}

Token Expander::next() {
  for (;;) {
    dropFinishedLists();
    bool isFromText = lists_.empty();
    Token token = nextUnexpanded();
    if (isFromText) anchor_ = token;
    Macro* macro = token.isIdentifier() && !token.isPainted ? macros_.find(token.text) : nullptr;
    if (macro == nullptr || macro->builtin == Builtin::Operator) return token;
    if (macro->builtin != Builtin::None) return builtinValue(*macro, token);
    if (!expand(*macro, token)) return token;
  }
}

Token Expander::nextUnexpanded() {
  dropFinishedLists();
  Token token;
  if (lists_.empty()) {
    token = source_.next();
  } else if (List& list = lists_.back(); list.rest.empty()) {
    token.origin = list.end;
  } else {
    token = list.rest.front();
    list.rest = list.rest.subspan(1);
    const Macro* macro = token.isIdentifier() ? macros_.find(token.text) : nullptr;
    if (macro != nullptr && macro->isBeingExpanded) token.isPainted = true;
  }
  token.followsSpace |= std::exchange(owesSpace_, false);
  return token;
}

void Expander::dropFinishedLists() {
  while (!lists_.empty() && lists_.back().rest.empty() && lists_.back().macro != nullptr) dropList();
}

void Expander::dropList() {
  if (Macro* macro = lists_.back().macro) macro->isBeingExpanded = false;
  lists_.pop_back();
}

bool Expander::isAtLeftParen() {
  dropFinishedLists();
  if (lists_.empty()) return source_.isAtLeftParen();
  return !lists_.back().rest.empty() && lists_.back().rest.front().is("(");
}

/// Returns false if the name is not a call, and stays.
bool Expander::expand(Macro& macro, const Token& name) {
  Call call = {macro, name};
  if (macro.isFunction) {
    if (!isAtLeftParen()) return false;
    readArguments(call);
    if (!checkArgumentCount(call)) return false;
  }
  constexpr size_t workOfCall = 4;
  spend(workOfCall, 0, name.origin);
  call.expansion = origins_.addExpansion(macro.name.text, macro.isFunction, name.origin);
  Tokens replacement = substitute(call, macro.pieces);
  if (!replacement.empty()) replacement.front().followsSpace = false;
  owesSpace_ = name.followsSpace;

  List& list = lists_.emplace_back(List{std::move(replacement), {}, &macro, {}});
  list.rest = list.owned;
  macro.isBeingExpanded = true;
  return true;
}

void Expander::readArguments(Call& call) {
  nextUnexpanded();
  call.arguments.emplace_back();
  for (size_t depth = 0;;) {
    Token token = nextUnexpanded();
    if (token.isEnd()) {
      messages_.fatal(call.name.origin, fmt::format("the arguments of the macro '{}' never end", call.name.text));
    }
    if (token.is("(")) ++depth;
    if (token.is(")") && depth-- == 0) return;
    bool takesTheRest = call.macro.isVariadic && call.arguments.size() == call.macro.parameters.size();
    if (token.is(",") && depth == 0 && !takesTheRest) {
      call.arguments.emplace_back();
    } else {
      call.arguments.back().written.push_back(token);
    }
    spend(1, call.arguments.back().written.size(), call.name.origin);
  }
}

bool Expander::checkArgumentCount(Call& call) {
  const Macro& macro = call.macro;
  size_t wanted = macro.parameters.size();
  bool isEmptyCall = call.arguments.size() == 1 && call.arguments.front().written.empty();
  if (isEmptyCall && (wanted == 0 || (wanted == 1 && macro.isVariadic && !rules_.isStrict))) call.arguments.clear();
  call.omitsVariadic = macro.isVariadic && call.arguments.size() + 1 == wanted;
  if (call.omitsVariadic) call.arguments.emplace_back();
  if (call.omitsVariadic && wanted > 1 && messages_.isPedantic() && !origins_.isInSystemHeader(macro.name.origin)) {
    messages_.warning(support::Warning::Pedantic, call.name.origin, "ISO C needs an argument for the macro's '...'");
  }
  if (call.arguments.size() == wanted) return true;

  if (macro.isVariadic) --wanted;
  messages_.error(call.name.origin, fmt::format("the macro '{}' takes {}{} argument{}, but is given {}",
                                                macro.name.text, macro.isVariadic ? "at least " : "", wanted,
                                                wanted == 1 ? "" : "s", call.arguments.size()));
  messages_.note(macro.name.origin, "it is defined here");
  return false;
}

Token Expander::builtinValue(const Macro& macro, const Token& name) {
  Token value = name;
  if (macro.builtin == Builtin::HasAttribute || macro.builtin == Builtin::HasBuiltin) {
    value.text = testFeature(macro.builtin, name) ? "1" : "0";
  } else {
    value.text = origins_.keep(source_.valueOf(macro.builtin, origins_.useOf(name.origin)));
    spend(value.text.size(), 0, name.origin);
  }
  value.kind = value.text.starts_with('"') ? Kind::String : Kind::Number;
  return value;
}

/// Reads the `(NAME)` of `__has_attribute` or `__has_builtin`.
bool Expander::testFeature(Builtin test, const Token& name) {
  Tokens operand;
  if (isAtLeftParen()) {
    Call call = {*macros_.find(name.text), name};
    readArguments(call);
    if (call.arguments.size() == 1) operand = expandedArgument(call, 0);
  }
  if (operand.empty() || !operand.front().isIdentifier()) {
    messages_.error(name.origin, fmt::format("'{}' needs a name in parentheses", name.text));
    return false;
  }
  std::string feature = spell(operand);
  return test == Builtin::HasAttribute ? hasAttribute(feature) : hasBuiltin(feature);
}

void Expander::spend(size_t work, size_t listSize, Origin origin) {
  work_ += work;
  if (work_ > limits::expansionWork) {
    messages_.fatal(origin,
                    fmt::format("the macros of this file expand to more than {} tokens", limits::expansionWork));
  }
  if (listSize > limits::listTokens) {
    messages_.fatal(origin, fmt::format("this macro expands to more than {} tokens", limits::listTokens));
  }
}

}  // namespace frontend::preprocessor
