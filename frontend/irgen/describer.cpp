#include "frontend/irgen/describer.h"

#include "frontend/constants/constants.h"
#include "midend/ir/debug_values.h"
#include "midend/ir/function.h"

namespace frontend {
namespace {

using Kind = ir::DebugType::Kind;
using VariableKind = ir::DebugVariable::Kind;

std::string textOf(const Name* name) {
  return name != nullptr ? std::string(name->text) : "";
}

Kind arithmeticKind(const Type* type) {
  if (type->isBool()) return Kind::Bool;
  if (type->isFloating()) return Kind::Float;
  return type->isSigned() ? Kind::Signed : Kind::Unsigned;
}

}  // namespace

void Describer::enterFunction(const Symbol& symbol, ir::Function& function) {
  function.debug = std::make_unique<ir::DebugValues>(function);
  records_ = function.debug.get();
  records_->scope = static_cast<uint32_t>(info_.scopes.size());
  info_.scopes.push_back({0, textOf(symbol.name), typeOf(symbol.type->element), map_.locate(symbol.position)});
  moveTo(records_->scope);
  records_->points[point_].isStop = false;
}

void Describer::leavePrologue() {
  moveTo(scope_);
}

void Describer::leaveFunction() {
  records_ = nullptr;
  scope_ = point_ = 0;
  variableAt_ = {};
}

void Describer::enterBlock() {
  info_.scopes.push_back({scope_});
  moveTo(static_cast<uint32_t>(info_.scopes.size() - 1));
}

void Describer::leaveBlock() {
  moveTo(info_.scopes[scope_].parent);
}

void Describer::moveTo(uint32_t scope) {
  scope_ = scope;
  point_ = records_->add({scope});
}

uint32_t Describer::addVariable(VariableKind kind, const Symbol& symbol) {
  info_.variables.push_back({kind, textOf(symbol.name), typeOf(symbol.type), scope_, map_.locate(symbol.position)});
  return static_cast<uint32_t>(info_.variables.size() - 1);
}

void Describer::describeLocal(const Symbol& variable, ir::Value* home) {
  if (variable.name == nullptr && !variable.isParameter) return;
  uint32_t index = variableAt_[home] =
      addVariable(variable.isParameter ? VariableKind::Parameter : VariableKind::Local, variable);
  records_->parts.push_back({index, 0, 0, variable.type->size(), ir::DebugValue::of(home)});
}

void Describer::describeParameter(const Symbol& parameter, ir::Value* home, ir::Value* arrived) {
  describeLocal(parameter, home);
  if (!home->is(ir::Op::Slot)) return;
  auto part = static_cast<uint32_t>(records_->parts.size() - 1);
  records_->points[point_].bindings.push_back(
      {part, arrived != nullptr ? ir::DebugValue::of(arrived) : ir::DebugValue()});
}

void Describer::describeNamed(const Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::Typedef) {
    info_.types.push_back({Kind::Typedef, textOf(symbol.name), 0, typeOf(symbol.type)});
  } else if (symbol.kind == Symbol::Kind::Constant) {
    info_.variables[addVariable(VariableKind::Constant, symbol)].bits = static_cast<int64_t>(symbol.bits);
  } else if (symbol.kind == Symbol::Kind::Variable && symbol.isDefined && !statics_.contains(symbol.id)) {
    statics_[symbol.id] = addVariable(VariableKind::Static, symbol);
  }
}

void Describer::describeTag(const Specifiers& specifiers) {
  if (specifiers.tag && specifiers.tag->kind == TagKind::Enum) typeOf(specifiers.tag->type);
}

void Describer::noteShared(const ir::Value* object) {
  if (object->is(ir::Op::Symbol)) noteShared(object->symbol);
  if (auto found = variableAt_.find(object); found != variableAt_.end()) info_.variables[found->second].isShared = true;
}

void Describer::finish(std::span<ir::Symbol* const> symbols) {
  describeMembers();
  for (auto [id, index] : statics_) {
    ir::DebugVariable& variable = info_.variables[index];
    if (symbols[id] != nullptr) variable.symbol = symbols[id]->name;
    variable.isShared = sharedSymbols_.contains(symbols[id]);
  }
}

uint32_t Describer::typeOf(const Type* type) {
  if (type->qualifiers == 0) type = type->unqualified;
  if (type->isVoid() && type->qualifiers == 0) return 0;
  if (auto known = types_.find(type); known != types_.end()) return known->second;
  info_.types.push_back(describe(type));
  return types_[type] = static_cast<uint32_t>(info_.types.size() - 1);
}

ir::DebugType Describer::describe(const Type* type) {
  if (type->isArray()) return {Kind::Array, "", type->hasConstantLength() ? type->length : 0, typeOf(type->element)};
  if (type->isConst()) return {Kind::Const, "", 0, typeOf(type->unqualified)};
  if (type->isVolatile()) return {Kind::Volatile, "", 0, typeOf(type->unqualified)};
  if (type->isAtomic()) return {Kind::Atomic, "", 0, typeOf(type->unqualified)};
  if (type->enumeration) return describeEnum(type);
  if (type->isComplex()) return {Kind::Complex, "complex " + std::string(spell(type->part->kind)), type->size()};
  if (type->isPointer()) return {Kind::Pointer, "", type->size(), typeOf(type->element)};
  if (type->isFunction()) {
    ir::DebugType function{Kind::Function, "", 0, typeOf(type->element)};
    for (const Type* parameter : type->parameters) function.members.push_back({"", typeOf(parameter)});
    return function;
  }
  if (type->isRecord()) {
    if (!type->isComplete()) return {Kind::Incomplete, textOf(type->record->tag)};
    unfinishedRecords_.push_back(type);
    return {type->record->isUnion ? Kind::Union : Kind::Struct, textOf(type->record->tag), type->size()};
  }
  return {arithmeticKind(type), std::string(spell(type->kind)), type->size()};
}

ir::DebugType Describer::describeEnum(const Type* type) {
  info_.types.push_back({arithmeticKind(type), std::string(spell(type->kind)), type->size()});
  ir::DebugType described{Kind::Enum, textOf(type->enumeration->tag), type->size(),
                          static_cast<uint32_t>(info_.types.size() - 1)};
  for (const Symbol* enumerator : type->enumeration->enumerators) {
    described.members.push_back(
        {textOf(enumerator->name), 0, static_cast<uint64_t>(integerValue(enumerator->bits, enumerator->type))});
  }
  return described;
}

/// Members come last, because they may point back at their struct.
void Describer::describeMembers() {
  while (!unfinishedRecords_.empty()) {
    const Type* type = unfinishedRecords_.back();
    unfinishedRecords_.pop_back();
    for (const Member& member : type->record->members) {
      if (member.isPadding()) continue;
      ir::DebugMember described{textOf(member.name), typeOf(member.type), member.offset, member.bits.width,
                                member.bits.shift};
      info_.types[types_.at(type)].members.push_back(std::move(described));
    }
  }
}

}  // namespace frontend
