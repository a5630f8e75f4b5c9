#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "frontend/ast/names.h"

namespace frontend {

/// Arithmetic kinds are in order of rank, each unsigned kind right after its signed partner.
/// The kind of an enum type is Int or UnsignedInt, as in gcc.
enum class TypeKind : uint8_t {
  Void,
  Bool,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  UnsignedInt,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Float,
  Double,
  Pointer,
  Array,
  Function,
  Record,
};

/// A set of the three bits below.
using Qualifiers = uint8_t;
constexpr Qualifiers constQualifier = 1;
constexpr Qualifiers volatileQualifier = 2;
constexpr Qualifiers restrictQualifier = 4;

struct Type;

struct Member {
  const Name* name = nullptr;  ///< Null for an anonymous struct or union.
  const Type* type = nullptr;
  uint64_t offset = 0;
};

/// A struct or union.
struct Record {
  const Name* tag = nullptr;
  bool isUnion = false;
  bool isBeingDefined = false;
  bool isComplete = false;
  bool hasFlexibleArray = false;
  Qualifiers memberQualifiers = 0;  ///< Those of all its members together, however deeply nested.
  uint32_t alignment = 1;
  uint32_t depth = 0;
  uint64_t size = 0;
  std::vector<Member> members;
  /// For each name that `.` accepts, the member that has it or is the anonymous one around it.
  std::map<std::string_view, uint32_t> memberByName;
};

/// Types are made by TypeTable, once each, so equal types have equal addresses.
struct Type {
  static constexpr uint64_t unknownLength = UINT64_MAX;

  TypeKind kind = TypeKind::Void;
  Qualifiers qualifiers = 0;  ///< An array has those of its elements.
  bool isVariadic = false;
  bool hasPrototype = false;
  bool isEnum = false;
  uint32_t depth = 0;  ///< How many types lie inside one another in this one.
  const Type* unqualified = nullptr;
  const Type* element = nullptr;  ///< What a pointer points to, an array holds or a function returns.
  uint64_t length = 0;
  uint64_t arraySize = 0;
  Record* record = nullptr;
  const Name* enumTag = nullptr;
  std::vector<const Type*> parameters;

  bool isVoid() const { return kind == TypeKind::Void; }
  bool isBool() const { return kind == TypeKind::Bool; }
  bool isCharacter() const { return kind >= TypeKind::Char && kind <= TypeKind::UnsignedChar; }
  bool isInteger() const { return kind >= TypeKind::Bool && kind <= TypeKind::UnsignedLongLong; }
  bool isFloating() const { return kind == TypeKind::Float || kind == TypeKind::Double; }
  bool isArithmetic() const { return isInteger() || isFloating(); }
  bool isPointer() const { return kind == TypeKind::Pointer; }
  bool isScalar() const { return isArithmetic() || isPointer(); }
  bool isArray() const { return kind == TypeKind::Array; }
  bool isFunction() const { return kind == TypeKind::Function; }
  bool isRecord() const { return kind == TypeKind::Record; }
  bool isConst() const { return (qualifiers & constQualifier) != 0; }
  bool isVolatile() const { return (qualifiers & volatileQualifier) != 0; }
  bool isSigned() const;

  /// Whether this is an object type of known size.
  bool isComplete() const;
  uint64_t size() const;
  uint32_t alignment() const;

  /// What is left after taking off every array dimension.
  const Type* innermost() const;

  /// The qualifiers of the type and of anything stored inside it.
  Qualifiers deepQualifiers() const;
  bool hasVolatilePart() const { return (deepQualifiers() & volatileQualifier) != 0; }
};

std::string_view spell(TypeKind basic);

/// The type as C writes it, around an optional name: `int (*name)[3]`.
std::string spell(const Type* type, std::string name = {});

class TypeTable {
 public:
  TypeTable();

  const Type* basic(TypeKind kind) const { return basics_[static_cast<size_t>(kind)]; }
  const Type* pointerTo(const Type* element);
  const Type* arrayOf(const Type* element, uint64_t length);
  const Type* function(const Type* result, const std::vector<const Type*>& parameters, bool isVariadic = false,
                       bool hasPrototype = true);
  const Type* newRecord(const Name* tag, bool isUnion);
  const Type* newEnum(const Name* tag, TypeKind kind);

  /// `type` with these qualifiers added to its own.
  const Type* qualified(const Type* type, Qualifiers qualifiers);

  /// The type that has all that is known of two compatible types, or null if they are not compatible.
  const Type* composite(const Type* first, const Type* second);

 private:
  const Type* add(Type type);
  const Type* compositeDerived(const Type* first, const Type* second);
  const Type* compositeFunction(const Type* first, const Type* second);

  std::deque<Type> types_;
  std::deque<Record> records_;
  std::array<const Type*, static_cast<size_t>(TypeKind::Pointer)> basics_{};
  std::map<const Type*, const Type*> pointers_;
  std::map<std::pair<const Type*, uint64_t>, const Type*> arrays_;
  std::map<std::pair<const Type*, Qualifiers>, const Type*> qualified_;
  std::map<std::tuple<const Type*, std::vector<const Type*>, bool, bool>, const Type*> functions_;
  /// Typedefs can make a type mention another one exponentially often, so each pair is compared once.
  std::map<std::pair<const Type*, const Type*>, const Type*> composites_;
};

}  // namespace frontend
