#include "frontend/sema/declarations/initializers.h"

#include <algorithm>
#include <utility>

#include "frontend/ast/limits.h"
#include "frontend/constants/constants.h"
#include "frontend/constants/tensor_constants.h"
#include "frontend/sema/declarations/initial_values.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/tensors.h"
#include "frontend/sema/sysy_subset.h"
#include "frontend/sema/types/declared_types.h"

namespace frontend {
namespace {

/// The part of the variable that is being filled.
struct Target {
  const Type* type = nullptr;
  uint64_t offset = 0;
  BitField field = {};

  Target element(uint64_t index) const { return {type->element, offset + index * type->element->size()}; }
};

/// How far the list in one pair of braces has been read.
struct Cursor {
  std::span<Initializer> rest;
  size_t designatorsUsed = 0;

  Initializer& item() const { return rest.front(); }
  bool hasDesignator() const { return designatorsUsed < item().designators.size(); }
  Designator& designator() const { return item().designators[designatorsUsed]; }
  void advance() { *this = {rest.subspan(1)}; }
};

struct IndexRange {
  uint64_t first;
  uint64_t last;
};

bool isString(const Initializer& item) {
  return item.value && item.value->kind == ExprKind::String && !item.isChecked;
}

/// An unchecked string still has the type of its elements.
bool isStringFor(const Type* type, const Initializer& item) {
  if (!isString(item) || !type->isArray()) return false;
  const Type* element = type->element;
  return item.value->type->isCharacter() ? element->isCharacter() : element->kind == item.value->type->kind;
}

class Flattener : public Checker {
 public:
  Flattener(CheckContext& context, Symbol& variable) : Checker(context), variable_(variable) {}

  void run(Initializer& initializer) {
    Override isStatic(context_.isInStaticInitializer, variable_.isStatic);
    variable_.hasInitializer = variable_.isBeingInitialized = true;
    uint64_t length = fillWhole({variable_.type}, initializer);
    if (!variable_.type->isComplete()) {
      const Type* sized = declaredTypes().sizedArray(variable_.type->element, length, initializer.position);
      variable_.type = types_.aligned(sized, variable_.type->explicitAlignment);
    }
    variable_.initial = values_.inOrder(arena_);
    variable_.preamble = arena_.copy(preamble_);
    variable_.isBeingInitialized = false;
  }

 private:
  /// These return the number of elements given, which is the length of an array that had none.
  uint64_t fillWhole(const Target& whole, Initializer& initializer) {
    if (!initializer.value) return fillBraces(whole, initializer);
    if (isStringFor(whole.type, initializer)) return fillString(whole, *initializer.value);
    if (whole.type->isTensor()) return fillTensor(initializer.value);
    if (whole.type->isArray()) fail(initializer.position, "an array is initialised by a list in braces");
    store(whole, initializer);
    return 1;
  }

  /// A local tensor is assigned its value, and any other has it worked out now.
  uint64_t fillTensor(Expr* given) {
    const Type* type = variable_.type;
    Expr* value = TensorChecker(context_).convertFor(expressions().valueOrTensor(given), type, given->position);
    if (!variable_.isStatic) {
      values_.put({0, type, value});
      return type->length;
    }
    std::optional<std::vector<Bits>> elements = tensorConstant(*value, type);
    if (!elements) {
      fail(given->position,
           "the initial value of a constant or global tensor must be known at compile time, within {} steps",
           limits::repeatedValues);
    }
    const Type* element = type->innermost();
    for (size_t index = 0; index < elements->size(); ++index) {
      if (Bits bits = (*elements)[index]; bits != 0) values_.put({index * element->size(), element, nullptr, {}, bits});
    }
    return type->length;
  }

  uint64_t fillBraces(const Target& target, Initializer& list) {
    SubsetChecker(context_).checkBraces(list, target.type);
    if (list.items.empty()) extension(list.position, "empty braces; write {0}");
    if (target.field.width == 0) values_.erase(target.offset, target.type->size());
    Cursor cursor{list.items};
    if (cursor.rest.empty()) return 0;
    uint64_t count = 0;
    if (target.type->isScalar()) {
      fillElement(target, cursor);
    } else if (!cursor.hasDesignator() && isStringFor(target.type, cursor.item())) {
      count = fillString(target, *cursor.item().value);
      cursor.advance();
    } else {
      count = fillAggregate(target, cursor, true);
    }
    while (!cursor.rest.empty()) skipExcess(target, cursor);
    return count;
  }

  void skipExcess(const Target& target, Cursor& cursor) {
    Position at = cursor.item().position;
    if (!features_.cInitializers) fail(at, "too many values for '{}'", spell(target.type));
    if (!isInRange_) warn(Warning::ExcessInitializers, at, "too many values for '{}'", spell(target.type));
    cursor.advance();
  }

  /// Without braces of its own, an aggregate takes as many items as it needs, up to the next designator.
  uint64_t fillAggregate(const Target& target, Cursor& cursor, bool hasBraces) {
    const Type* type = target.type;
    bool isUnion = type->isRecord() && type->record->isUnion;
    uint64_t limit = type->isArray() ? type->length : type->record->members.size();
    uint64_t count = 0;
    for (uint64_t index = 0; !cursor.rest.empty(); ++index) {
      while (type->isRecord() && index < limit && type->record->members[index].isPadding()) ++index;
      IndexRange range{index, index};
      if (cursor.hasDesignator()) {
        if (!hasBraces && count > 0) break;
        range = designated(type, cursor);
      } else if (index >= limit || (isUnion && count > 0)) {
        if (!hasBraces && count > 0) break;
        skipExcess(target, cursor);
        if (!hasBraces) break;
        continue;
      }
      index = range.last;
      count = std::max(count, index + 1);
      if (type->isArray()) {
        fillRange(target, range, cursor);
      } else {
        fillMember(target, index, cursor);
      }
    }
    return count;
  }

  IndexRange designated(const Type* type, Cursor& cursor) {
    Designator& designator = cursor.designator();
    if (designator.index ? !type->isArray() : !type->isRecord()) failDesignator(type, designator);
    if (designator.index) {
      ++cursor.designatorsUsed;
      uint64_t first = indexIn(type, designator.index);
      uint64_t last = designator.last ? indexIn(type, designator.last) : first;
      if (last < first) fail(designator.position, "this range of indices is empty");
      return {first, last};
    }
    auto found = type->record->memberByName.find(designator.name->text);
    if (found == type->record->memberByName.end()) failDesignator(type, designator);
    // For a name inside an anonymous member, the same designator serves again one level down.
    if (type->record->members[found->second].name) ++cursor.designatorsUsed;
    return {found->second, found->second};
  }

  uint64_t indexIn(const Type* array, Expr*& index) {
    if (!index->isConstant) index = expressions().value(index);
    Bits value = conversions().integerConstant(*index, "an index in an initialiser");
    uint64_t limit = std::min(array->length, limits::objectBytes / std::max<uint64_t>(array->element->size(), 1));
    if (value < 0 || value >= limit) fail(index->position, "this index is outside '{}'", spell(array));
    return static_cast<uint64_t>(value);
  }

  [[noreturn]] void failDesignator(const Type* type, const Designator& designator) {
    if (designator.index) fail(designator.position, "'{}' is not an array", spell(type));
    fail(designator.position, "'{}' has no member named '{}'", spell(type), designator.name->text);
  }

  /// Reads the same item once for each element. Zeros need no place, so a range of them is read only once.
  void fillRange(const Target& array, IndexRange range, Cursor& cursor) {
    if (range.first == range.last) return fillElement(array.element(range.first), cursor);
    const Cursor start = cursor;
    Override inRange(isInRange_, true);
    for (uint64_t index = range.first; index < range.last; ++index) {
      uint64_t nonZeroBefore = values_.nonZeroCount();
      Cursor alone{start.rest.first(1), start.designatorsUsed};
      fillElement(array.element(index), alone);
      if (values_.nonZeroCount() == nonZeroBefore && !values_.hasAnyFrom(array.element(index + 1).offset)) break;
      repeated_ += std::max<uint64_t>(values_.nonZeroCount() - nonZeroBefore, 1);
      if (repeated_ > limits::repeatedValues) {
        fail(start.item().position, "ranges may repeat at most {} values in one initialiser", limits::repeatedValues);
      }
    }
    fillElement(array.element(range.last), cursor);
  }

  void fillMember(const Target& record, uint64_t index, Cursor& cursor) {
    const Member& member = record.type->record->members[index];
    const Initializer& item = cursor.item();
    if (!member.type->isComplete() && (item.value || !item.items.empty())) {
      if (!variable_.isStatic || record.type != variable_.type) {
        fail(item.position, "an array without a size can be filled only at the end of a static variable");
      }
      extension(item.position, "values for an array without a size");
    }
    if (record.type->record->isUnion) {
      // A union holds the member that was initialised last, so choosing another forgets the earlier one.
      uint64_t& chosen = unionMembers_.try_emplace({record.offset, record.type->record}, index).first->second;
      if (std::exchange(chosen, index) != index) values_.erase(record.offset, record.type->size());
    }
    fillElement({member.type, record.offset + member.offset, member.bits}, cursor);
  }

  /// Fills one member or element from the item at the cursor, and from those after it if its braces are left out.
  void fillElement(const Target& target, Cursor& cursor) {
    const Type* type = target.type;
    Initializer& item = cursor.item();
    if (cursor.hasDesignator()) {
      if (type->isScalar()) failDesignator(type, cursor.designator());
      fillAggregate(target, cursor, false);
      return;
    }
    if (!item.value) {
      fillBraces(target, item);
    } else if (isStringFor(type, item)) {
      fillString(target, *item.value);
    } else if (type->isScalar() || (!isString(item) && checked(item)->type->unqualified == type->unqualified)) {
      store(target, item);
    } else {
      fillAggregate(target, cursor, false);
      return;
    }
    cursor.advance();
  }

  /// A string stays unchecked until it is known to be a pointer rather than an array's contents.
  Expr* checked(Initializer& item) {
    if (!item.isChecked) item.value = expressions().value(item.value);
    item.isChecked = true;
    return item.value;
  }

  uint64_t fillString(const Target& array, const Expr& string) {
    uint64_t size = string.type->size();
    uint64_t length = string.text.size() / size;
    if (string.isParenthesized) extension(string.position, "parentheses round the string that fills an array");
    if (length > array.type->length) {
      warn(Warning::ExcessInitializers, string.position, "this string is too long for '{}'", spell(array.type));
    }
    values_.erase(array.offset, array.type->size());
    // Only an array without a size needs its last zero to be spelt out, since that is what gives it room.
    uint64_t count = array.type->isComplete() ? std::min(length, array.type->length) : length + 1;
    for (uint64_t index = 0; index < count; ++index) {
      Bits bits = 0;
      for (uint64_t at = size; index < length && at-- > 0;) {
        bits = bits << 8 | static_cast<uint8_t>(string.text[index * size + at]);
      }
      Target element = array.element(index);
      values_.put({element.offset, element.type, nullptr, {}, wrapTo(element.type, bits)});
    }
    return length + 1;
  }

  void store(const Target& target, Initializer& item) {
    const Type* type = target.type;
    Expr* value = checked(item);
    if (!features_.cInitializers && variable_.type->isArray() && type->isInteger() && value->type->isFloating()) {
      fail(value->position, "an int array cannot be initialised with a float");
    }
    value = item.value = conversions().convertAsIfAssigned(value, type, {"the initial value"});
    if (value->isConstant) return values_.put({target.offset, type, nullptr, target.field, value->bits});
    if (std::optional<ComplexConstant> number = complexConstant(*value)) {
      values_.put({target.offset, type->part, nullptr, {}, number->real});
      return values_.put({target.offset + type->part->size(), type->part, nullptr, {}, number->imaginary});
    }
    if (variable_.isStatic) return storeStatic(target, value);
    if (isInRange_ && value->hasEffects) {
      Conversions::Shared shared = conversions().share(value);
      preamble_.push_back(shared.first);
      value = item.value = shared.again;
    }
    values_.put({target.offset, type, value, target.field});
  }

  /// As in gcc, a struct may be copied from a compound literal or from a const variable.
  void storeStatic(const Target& target, Expr* value) {
    if (target.field.width == 0 && constantAddress(*value)) return values_.put({target.offset, target.type, value});
    const Symbol* source =
        value->kind == ExprKind::CompoundLiteral || value->kind == ExprKind::Name ? value->symbol : nullptr;
    auto isKnown = [](const InitialValue& part) { return !part.expr || constantAddress(*part.expr); };
    bool isCopied = source && target.field.width == 0 && source->hasInitializer && !source->isBeingInitialized &&
                    (!source->name || (source->type->isConst() && !source->type->isVolatile())) &&
                    source->storageSize() == target.type->size() && std::ranges::all_of(source->initial, isKnown);
    if (!isCopied) {
      fail(value->position, "the initial value of a {} must be known at compile time",
           features_.constIsConstant && target.type->isConst() ? "constant" : "global or static variable");
    }
    extension(value->position, "this as a constant");
    values_.erase(target.offset, target.type->size());
    for (InitialValue part : source->initial) {
      part.offset += target.offset;
      values_.put(part);
    }
  }

  Symbol& variable_;
  InitialValues values_;
  std::vector<Expr*> preamble_;
  std::map<std::pair<uint64_t, const Record*>, uint64_t> unionMembers_;  ///< For each union, the chosen member.
  bool isInRange_ = false;
  uint64_t repeated_ = 0;
};

}  // namespace

void initialize(CheckContext& context, Symbol& variable, Initializer& initializer) {
  Flattener(context, variable).run(initializer);
}

}  // namespace frontend
