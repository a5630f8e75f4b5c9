// The half of the expander that builds one replacement: arguments, `#`, `##` and `__VA_OPT__`.
#include <fmt/core.h>

#include "frontend/preprocess/expander.h"
#include "frontend/preprocess/lexer.h"
#include "frontend/preprocess/messages.h"

namespace frontend::preprocessor {

Tokens Expander::substitute(Call& call, std::span<const Piece> pieces) {
  Tokens result;
  result.reserve(pieces.size());
  const Piece* previous = nullptr;
  bool hasLeftOperand = false;  // Pasting with an empty argument leaves the other operand as it is.
  bool owesSpace = false;
  for (size_t index = 0; index < pieces.size(); index += 1 + pieces[index].optionalPieces) {
    const Piece& piece = pieces[index];
    bool followsPaste = previous != nullptr && previous->isPasted;
    size_t first = result.size();
    if (piece.parameter == Piece::noParameter && !piece.isOptional) {
      result.push_back(piece.token);
      result.back().origin.expansion = call.expansion;
    } else {
      Tokens value = valueOf(call, pieces.subspan(index), followsPaste || piece.isPasted);
      result.insert(result.end(), value.begin(), value.end());
    }
    bool isEmpty = result.size() == first;
    spend(result.size() - first, result.size(), call.name.origin);

    // In `, ## __VA_ARGS__` nothing is pasted: the comma goes if the arguments are left out.
    bool isVariadic = call.macro.isVariadic && piece.parameter + 1 == call.arguments.size() && !piece.isStringified;
    if (followsPaste && isVariadic && previous->token.is(",")) {
      if (call.omitsVariadic) result.pop_back();
      hasLeftOperand = false;
    } else if (!isEmpty) {
      result[first].followsSpace = owesSpace || (piece.token.followsSpace && !followsPaste);
      if (followsPaste && hasLeftOperand && paste(result[first - 1], result[first])) {
        result.erase(result.begin() + first);
      }
    }
    hasLeftOperand = !isEmpty || (followsPaste && hasLeftOperand);
    owesSpace = isEmpty && (owesSpace || (piece.token.followsSpace && !followsPaste));
    previous = &piece;
  }
  return result;
}

/// What the first of `pieces`, a parameter or a `__VA_OPT__`, stands for.
Tokens Expander::valueOf(Call& call, std::span<const Piece> pieces, bool isPasted) {
  const Piece& piece = pieces.front();
  Tokens value;
  if (piece.isOptional) {
    bool hasVariadic = !expandedArgument(call, call.arguments.size() - 1).empty();
    if (hasVariadic) value = substitute(call, pieces.subspan(1, piece.optionalPieces));
  } else if (isPasted || piece.isStringified) {
    value = call.arguments[piece.parameter].written;
  } else {
    value = expandedArgument(call, piece.parameter);
  }
  if (!piece.isStringified) return value;
  Token hash = piece.token;
  hash.origin.expansion = call.expansion;
  return {stringify(value, hash)};
}

const Tokens& Expander::expandedArgument(Call& call, size_t index) {
  Argument& argument = call.arguments[index];
  if (!argument.expanded) argument.expanded = expandAll(argument.written, call.name.origin);
  return *argument.expanded;
}

Token Expander::stringify(TokenSpan tokens, Token hash) {
  std::string text = "\"";
  for (const Token& token : tokens) {
    if (token.followsSpace && &token != &tokens.front()) text += ' ';
    bool isLiteral = token.kind == Kind::String || token.kind == Kind::Character || token.kind == Kind::UnclosedLiteral;
    for (char byte : token.text) {
      if (isLiteral && (byte == '"' || byte == '\\')) text += '\\';
      text += byte;
    }
    spend(token.text.size(), 0, hash.origin);
  }
  text += '"';
  if (firstToken(text, rules_.isAssembly).kind != Kind::String) {
    messages_.warning(support::Warning::InvalidPpToken, hash.origin, "the last '\\' of this argument is dropped");
    text.erase(text.size() - 2, 1);
  }
  hash.text = origins_.keep(std::move(text));
  hash.kind = Kind::String;
  return hash;
}

/// Makes `left` the token that both spell together. Returns false if there is no such token.
bool Expander::paste(Token& left, const Token& right) {
  std::string text = std::string(left.text).append(right.text);
  spend(text.size() / 8, 0, left.origin);
  Lexeme lexeme = firstToken(text, rules_.isAssembly);
  if (lexeme.length != text.size()) {
    if (!rules_.isAssembly) {
      messages_.error(left.origin, fmt::format("pasting '{}' and '{}' does not make one token", left.text, right.text));
    }
    return false;
  }
  left.text = origins_.keep(std::move(text));
  left.kind = lexeme.kind;
  left.isPainted = false;
  return true;
}

}  // namespace frontend::preprocessor
