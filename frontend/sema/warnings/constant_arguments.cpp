#include "frontend/sema/warnings/constant_arguments.h"

#include <utility>

namespace frontend {

void ConstantArguments::markWritten(Symbol& parameter, Position position) {
  if (!std::exchange(parameter.isWritten, true)) written_.emplace_back(&parameter, position);
}

void ConstantArguments::noteWrite(const Expr& target) {
  Symbol* array = target.kind == ExprKind::Index ? subscriptedSymbol(target) : nullptr;
  if (array && array->isParameter) markWritten(*array, target.position);
  const Symbol* root = target.kind == ExprKind::Name && target.type->isArray() ? target.symbol : array;
  if (root && (root->isParameter || root->isStatic) && context_.function) context_.function->writesArrays = true;
}

void ConstantArguments::noteArgument(Expr& argument, const Symbol& callee, size_t index) {
  if (!callee.isLibrary) {
    if (index < callee.parameters.size()) passings_.emplace(callee.parameters[index]->id, Passing{&argument, &callee});
  } else if (!callee.type->parameters[index]->element->isConst()) {
    passToWriter({&argument, &callee}, argument.position);
  }
}

void ConstantArguments::finish() {
  // The list grows as parameters turn out to be passed on to those in it.
  for (size_t next = 0; next < written_.size(); ++next) {  // NOLINT(modernize-loop-convert)
    auto [parameter, write] = written_[next];
    auto [first, end] = passings_.equal_range(parameter->id);
    for (auto entry = first; entry != end; ++entry) passToWriter(entry->second, write);
  }
}

void ConstantArguments::passToWriter(const Passing& passing, Position write) {
  Expr& argument = *passing.argument;
  Symbol* array = subscriptedRoot(argument).symbol;
  if (array && array->isParameter) return markWritten(*array, write);
  if (!array || (!array->type->isConst() && !array->string)) return;
  argument.isCopied = true;
  if (array->string) return;
  warn(Warning::ConstArgument, argument.position, "'{}' is constant, but '{}' may change it; the function gets a copy",
       array->name->text, passing.callee->name->text);
  if (write != argument.position) reporter_.note(write, "it is changed here");
}

}  // namespace frontend
