#include "frontend/sema/statements/jumps.h"

#include <utility>

#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"

namespace frontend {

JumpChecker::Region::Region(JumpChecker& jumps, const Stmt& stmt, bool isExpression)
    : jumps_(jumps), end_(jumps.regionEnd_, stmt.end), innermost_(jumps.innermost_, jumps.innermost_) {
  jumps_.localLabels_.open();
  if (isExpression) jumps_.enter(nullptr, stmt.position);
}

void JumpChecker::enter(Symbol* symbol, Position begin) {
  entries_.push_back({symbol, begin, regionEnd_, innermost_});
  innermost_ = entries_.size() - 1;
}

void JumpChecker::noteDeclared(Symbol& symbol) {
  if (features_.cStatements) enter(&symbol, symbol.position);
}

JumpLabel* JumpChecker::newLabel(const Name* name, Position position) {
  entryAtLabel_.push_back(0);
  return labels_.emplace_back(arena_.make(JumpLabel{name, position, static_cast<uint32_t>(labels_.size())}));
}

JumpLabel* JumpChecker::labelNamed(const Name* name, Position position) {
  if (JumpLabel* local = localLabels_.find(name)) return local;
  JumpLabel*& label = functionLabels_[name];
  if (!label) label = newLabel(name, position);
  return label;
}

void JumpChecker::addSource(JumpLabel& label, Position position) {
  label.firstSource = std::min(label.firstSource, position);
  label.lastSource = std::max(label.lastSource, position);
}

void JumpChecker::declareLocalLabels(const Stmt& stmt) {
  for (const auto& [position, name] : stmt.names) localLabels_.bind(name, newLabel(name, position));
}

void JumpChecker::defineLabel(Stmt& stmt) {
  if (!features_.cStatements) return reporter_.error(stmt.position, notSysY(&Features::cStatements, "a label"));
  JumpLabel& label = *(stmt.label = labelNamed(stmt.name, stmt.position));
  if (std::exchange(label.isDefined, true)) {
    reporter_.error(stmt.position, fmt::format("this function already has a label '{}'", stmt.name->text));
    return reporter_.note(label.position, "the first is here");
  }
  label.position = stmt.position;
  label.mayBeUnused = stmt.hasAttributes;
  entryAtLabel_[label.id] = innermost_;
}

void JumpChecker::defineCase(Stmt& stmt, Position switchPosition) {
  stmt.label = newLabel(nullptr, stmt.position);
  stmt.label->isDefined = true;
  entryAtLabel_.back() = innermost_;
  addSource(*stmt.label, switchPosition);
}

void JumpChecker::checkGoto(Stmt& stmt) {
  if (stmt.name) return addSource(*(stmt.label = labelNamed(stmt.name, stmt.position)), stmt.position);
  extension(stmt.position, "'goto *'");
  addSource(computed_, stmt.position);
  const Type* pointer = types_.pointerTo(types_.qualified(basic(TypeKind::Void), constQualifier | volatileQualifier));
  stmt.value = conversions().convertAsIfAssigned(expressions().value(stmt.value), pointer, {"the place to go to"});
}

/// The address of a label is its number, which `goto *` looks up.
Expr* JumpChecker::checkAddress(Expr* expr) {
  extension(expr->position, "the address of a label");
  JumpLabel& label = *labelNamed(expr->name, expr->position);
  label.isAddressTaken = true;
  expr->type = types_.pointerTo(basic(TypeKind::Void));
  expr->bits = label.id + 1;
  expr->isConstant = true;
  return expr;
}

std::span<JumpLabel*> JumpChecker::finish() {
  for (JumpLabel* label : labels_) {
    bool isUsed = label->lastSource != 0 || label->isAddressTaken;
    if (!label->isDefined && isUsed) {
      reporter_.error(label->position, fmt::format("this function has no label '{}'", label->name->text));
    }
    if (label->isDefined && !isUsed && !label->mayBeUnused) {
      warn(Warning::UnusedLabel, label->position, "'{}' is never used", label->name->text);
    }
    if (label->isAddressTaken && computed_.lastSource != 0) {
      addSource(*label, computed_.firstSource);
      addSource(*label, computed_.lastSource);
    }
    if (label->lastSource != 0) markBypassed(*label);
  }
  return arena_.copy(labels_);
}

/// Shortens the way as it goes, so that many labels under many declarations take linear time.
size_t JumpChecker::skipBypassed(size_t entry) {
  size_t found = entry;
  while (entries_[found].isBypassed) found = entries_[found].outer;
  while (entry != found) entry = std::exchange(entries_[entry].outer, found);
  return found;
}

/// Scopes nest, so once one holds all the jumps to the label, all around it do.
void JumpChecker::markBypassed(const JumpLabel& label) {
  for (size_t index = skipBypassed(entryAtLabel_[label.id]); index != 0; index = skipBypassed(index)) {
    Entry& entry = entries_[index];
    if (entry.begin < label.firstSource && label.lastSource <= entry.end) return;
    entry.isBypassed = true;
    Position source = label.firstSource <= entry.begin ? label.firstSource : label.lastSource;
    if (!entry.symbol) {
      reporter_.error(source, "this jumps into a statement expression");
    } else if (entry.symbol->type->isVariablyModified) {
      reporter_.error(source,
                      fmt::format("this jumps past the declaration of '{}', which involves a variable-length array",
                                  entry.symbol->name->text));
    } else {
      entry.symbol->isBypassed = true;
    }
  }
}

}  // namespace frontend
