// Flattens an initialiser, whatever its braces and designators, into values at byte offsets.
//
//     int a[3][2] = {1, 2, {3}, [2][1] = n};   =>   +0: 1   +4: 2   +8: 3   +20: n

#include <algorithm>
#include <utility>

#include "frontend/ast/constants.h"
#include "frontend/ast/limits.h"
#include "frontend/sema/checker.h"

namespace frontend {

class InitializerFlattener {
 public:
  InitializerFlattener(Checker& checker, const Symbol& variable)
      : checker_(checker),
        variable_(variable),
        outerIsStatic_(std::exchange(checker.isInStaticInitializer_, variable.isStatic)) {}
  InitializerFlattener(const InitializerFlattener&) = delete;
  InitializerFlattener& operator=(const InitializerFlattener&) = delete;
  ~InitializerFlattener() { checker_.isInStaticInitializer_ = outerIsStatic_; }

  /// Returns the number of elements given, which is the length of an array that had none.
  uint64_t run(Initializer& initializer) {
    const Type* type = variable_.type;
    if (!initializer.value) return fillBraces(type, 0, initializer);
    if (isStringFor(type, initializer)) return fillString(type, 0, *initializer.value);
    if (type->isArray()) checker_.fail(initializer.position, "an array is initialised by a list in braces");
    store(type, 0, checker_.value(initializer.value));
    return 1;
  }

  std::span<InitialValue> values(Arena& arena) const {
    std::span<InitialValue> values = arena.array<InitialValue>(values_.size());
    std::ranges::transform(values_, values.begin(), [](const auto& entry) { return entry.second; });
    return values;
  }

 private:
  /// How far the list in one pair of braces has been read.
  struct Cursor {
    std::span<Initializer> rest;
    size_t designatorsUsed = 0;
    bool isChecked = false;

    Initializer& item() const { return rest.front(); }
    bool hasDesignator() const { return designatorsUsed < item().designators.size(); }
    const Designator& designator() const { return item().designators[designatorsUsed]; }
    void advance() { *this = {rest.subspan(1)}; }
  };

  static bool isStringFor(const Type* type, const Initializer& item) {
    bool isString = item.value && item.value->kind == ExprKind::String && !item.value->isParenthesized;
    return isString && type->isArray() && type->element->isCharacter();
  }

  uint64_t fillBraces(const Type* type, uint64_t offset, Initializer& list) {
    if (checker_.isSysY_) checker_.requireSysY(list, type);
    if (list.items.empty() && !checker_.isSysY_) checker_.fail(list.position, "C17 has no empty braces; write {{0}}");
    erase(offset, type->size());
    Cursor cursor{list.items};
    uint64_t count = 0;
    if (type->isScalar()) {
      fillElement(type, offset, cursor);
    } else if (!cursor.rest.empty() && !cursor.hasDesignator() && isStringFor(type, cursor.item())) {
      count = fillString(type, offset, *cursor.item().value);
      cursor.advance();
    } else {
      count = fillAggregate(type, offset, cursor, true);
    }
    if (!cursor.rest.empty()) checker_.fail(cursor.item().position, "too many values for '{}'", spell(type));
    return count;
  }

  /// Without braces of its own, an aggregate takes as many items as it needs, up to the next designator.
  uint64_t fillAggregate(const Type* type, uint64_t offset, Cursor& cursor, bool hasBraces) {
    bool isUnion = type->isRecord() && type->record->isUnion;
    uint64_t limit = type->isArray() ? type->length : type->record->members.size();
    if (type->isComplete() && type->size() == 0) limit = 0;
    uint64_t count = 0;
    for (uint64_t index = 0; !cursor.rest.empty(); ++index) {
      if (cursor.hasDesignator()) {
        if (!hasBraces && count > 0) break;
        index = designatedIndex(type, cursor);
      } else if (index >= limit || (isUnion && count > 0)) {
        break;
      }
      count = std::max(count, index + 1);
      if (type->isArray()) {
        fillElement(type->element, offset + index * type->element->size(), cursor);
        continue;
      }
      const Member& member = type->record->members[index];
      if (!member.type->isComplete()) checker_.fail(cursor.item().position, "an array without a size cannot be filled");
      if (isUnion) chooseUnionMember(type, offset, index);
      fillElement(member.type, offset + member.offset, cursor);
    }
    return count;
  }

  uint64_t designatedIndex(const Type* type, Cursor& cursor) {
    const Designator& designator = cursor.designator();
    if (designator.index ? !type->isArray() : !type->isRecord()) failDesignator(type, designator);
    if (designator.index) {
      ++cursor.designatorsUsed;
      uint64_t index = checker_.integerConstant(*checker_.value(designator.index), "an index in an initialiser");
      if (index >= std::min(type->length, limits::objectBytes)) {
        checker_.fail(designator.position, "this index is outside '{}'", spell(type));
      }
      return index;
    }
    auto found = type->record->memberByName.find(designator.name->text);
    if (found == type->record->memberByName.end()) failDesignator(type, designator);
    // For a name inside an anonymous member, the same designator serves again one level down.
    if (type->record->members[found->second].name) ++cursor.designatorsUsed;
    return found->second;
  }

  [[noreturn]] void failDesignator(const Type* type, const Designator& designator) {
    if (designator.index) checker_.fail(designator.position, "'{}' is not an array", spell(type));
    checker_.fail(designator.position, "'{}' has no member named '{}'", spell(type), designator.name->text);
  }

  /// A union holds the member that was initialised last, so choosing another forgets the earlier one.
  void chooseUnionMember(const Type* type, uint64_t offset, uint64_t index) {
    uint64_t& chosen = unionMembers_.try_emplace({offset, type->record}, index).first->second;
    if (std::exchange(chosen, index) != index) erase(offset, type->size());
  }

  /// Fills one member or element from the item at the cursor, and from those after it if its braces are left out.
  void fillElement(const Type* type, uint64_t offset, Cursor& cursor) {
    Initializer& item = cursor.item();
    if (cursor.hasDesignator()) {
      if (type->isScalar()) failDesignator(type, cursor.designator());
      fillAggregate(type, offset, cursor, false);
      return;
    }
    if (!item.value) {
      fillBraces(type, offset, item);
    } else if (isStringFor(type, item)) {
      fillString(type, offset, *item.value);
    } else {
      // A string stays unchecked until it is known to be a pointer rather than an array's contents.
      bool mayBeContents = !type->isScalar() && item.value->kind == ExprKind::String;
      if (!mayBeContents && !std::exchange(cursor.isChecked, true)) item.value = checker_.value(item.value);
      if (!type->isScalar() && (mayBeContents || item.value->type->unqualified != type->unqualified)) {
        fillAggregate(type, offset, cursor, false);
        return;
      }
      store(type, offset, item.value);
    }
    cursor.advance();
  }

  uint64_t fillString(const Type* type, uint64_t offset, const Expr& string) {
    if (string.text.size() > type->length) {
      checker_.fail(string.position, "this string is too long for '{}'", spell(type));
    }
    erase(offset, type->size());
    for (char byte : string.text) put({offset++, type->element, nullptr, static_cast<int8_t>(byte)});
    return string.text.size() + 1;
  }

  void store(const Type* type, uint64_t offset, Expr* value) {
    if (checker_.isSysY_ && variable_.type->isArray() && type->isInteger() && value->type->isFloating()) {
      checker_.fail(value->position, "an int array cannot be initialised with a float");
    }
    value = checker_.convertAsIfAssigned(value, type, {"the initial value"});
    if (variable_.isStatic && !value->isConstant && !constantAddress(*value)) {
      checker_.fail(value->position, "the initial value of a {} must be known at compile time",
                    checker_.isSysY_ && type->isConst() ? "constant" : "global or static variable");
    }
    put({offset, type, value->isConstant ? nullptr : value, value->bits});
  }

  void put(const InitialValue& value) {
    erase(value.offset, value.type->size());
    values_.emplace_hint(values_.end(), value.offset, value);
  }

  /// Forgets earlier values in these bytes, which a designator has led back to.
  void erase(uint64_t offset, uint64_t size) {
    auto endOf = [](const auto& entry) { return entry.first + entry.second.type->size(); };
    if (values_.empty() || endOf(*values_.rbegin()) <= offset) return;
    auto first = values_.lower_bound(offset);
    if (first != values_.begin() && endOf(*std::prev(first)) > offset) --first;
    values_.erase(first, values_.lower_bound(offset + size));
  }

  Checker& checker_;
  const Symbol& variable_;
  bool outerIsStatic_;
  std::map<uint64_t, InitialValue> values_;                              ///< By offset.
  std::map<std::pair<uint64_t, const Record*>, uint64_t> unionMembers_;  ///< For each union, the chosen member.
};

void Checker::initialize(Symbol& variable, Initializer& initializer) {
  variable.hasInitializer = variable.isBeingInitialized = true;
  InitializerFlattener flattener(*this, variable);
  uint64_t length = flattener.run(initializer);
  if (!variable.type->isComplete()) variable.type = sizedArray(variable.type->element, length, initializer.position);
  variable.initial = flattener.values(unit_.arena);
  variable.isBeingInitialized = false;
}

}  // namespace frontend
