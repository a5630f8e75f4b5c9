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

/// The value of a real or pointer constant. As in the IR, it is sign-extended from its type's size, whatever the
/// type; only a long double is just its bits.
__extension__ using Bits = __int128;
__extension__ using UnsignedBits = unsigned __int128;

/// Real kinds are in order of rank, each unsigned kind right after its signed partner.
/// An enum type has the kind of the integer type that holds it, as in gcc.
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
  Int128,
  UnsignedInt128,
  Float,
  Double,
  LongDouble,
  Pointer,
  Complex,
  Array,
  Function,
  Record,
};

/// A set of the bits below.
using Qualifiers = uint8_t;
constexpr Qualifiers constQualifier = 1;
constexpr Qualifiers volatileQualifier = 2;
constexpr Qualifiers restrictQualifier = 4;
constexpr Qualifiers atomicQualifier = 8;
/// Makes an array a tensor, and so is what a view of it inherits. It means nothing on one element.
constexpr Qualifiers tensorQualifier = 16;

struct Symbol;
struct Type;

/// Where a bit-field lies in the bytes through which it is read and written. Those hold no other kind of member.
struct BitField {
  uint8_t storageBytes = 0;
  uint8_t shift = 0;  ///< Of its lowest bit, from the start of those bytes.
  uint8_t width = 0;
};

struct Member {
  const Name* name = nullptr;  ///< Null for an anonymous struct or union, and for a bit-field that only pads.
  const Type* type = nullptr;
  uint64_t offset = 0;  ///< For a bit-field, of its storage.
  uint32_t alignment = 1;
  bool isBitField = false;
  BitField bits = {};
  /// Of a bit-field: gcc takes it for an ordinary integer, since it is in a union, or is as wide and aligned as one.
  bool isLikeInteger = false;

  bool isPadding() const { return isBitField && !name; }
};

/// A struct or union.
struct Record {
  const Name* tag = nullptr;
  bool isUnion = false;
  bool isBeingDefined = false;
  bool isComplete = false;
  bool hasFlexibleArray = false;
  bool isTransparent = false;       ///< A union that takes an argument of any of its members' types.
  Qualifiers memberQualifiers = 0;  ///< Those of all its members together, however deeply nested.
  uint32_t alignment = 1;
  uint32_t depth = 0;
  uint64_t size = 0;
  std::vector<Member> members;
  /// For each name that `.` accepts, the member that has it or is the anonymous one around it.
  std::map<std::string_view, uint32_t> memberByName;
};

struct Enumeration {
  const Name* tag = nullptr;
  bool isComplete = false;
  std::vector<const Symbol*> enumerators;
};

/// Types are made by TypeTable, once each, so equal types have equal addresses.
struct Type {
  static constexpr uint64_t unknownLength = UINT64_MAX;
  static constexpr uint64_t variableLength = UINT64_MAX - 1;

  TypeKind kind = TypeKind::Void;
  Qualifiers qualifiers = 0;  ///< An array has those of its elements.
  bool hasSign = false;
  bool isExtended = false;  ///< A long double in the x87's 80 bits, rather than in IEEE's 128.
  bool isVariadic = false;
  bool hasPrototype = false;
  bool isVariablyModified = false;    ///< It is, or is derived from, an array whose size is not a constant.
  uint32_t depth = 0;                 ///< How many types lie inside one another in this one.
  uint32_t explicitAlignment = 0;     ///< From the attribute of a typedef.
  const Type* unqualified = nullptr;  ///< Also without an explicit alignment.
  const Type* element = nullptr;      ///< What a pointer points to, an array holds or a function returns.
  const Type* part = nullptr;         ///< Each half of a complex number.
  uint64_t length = 0;
  uint64_t arraySize = 0;
  Symbol* sizeVariable = nullptr;  ///< Holds the bytes of an array whose size is not a constant.
  Record* record = nullptr;
  Enumeration* enumeration = nullptr;
  std::vector<const Type*> parameters;

  bool isVoid() const { return kind == TypeKind::Void; }
  bool isBool() const { return kind == TypeKind::Bool; }
  bool isCharacter() const { return kind >= TypeKind::Char && kind <= TypeKind::UnsignedChar; }
  bool isInteger() const { return kind >= TypeKind::Bool && kind <= TypeKind::UnsignedInt128; }
  bool isInt128() const { return kind == TypeKind::Int128 || kind == TypeKind::UnsignedInt128; }
  bool isFloating() const { return kind >= TypeKind::Float && kind <= TypeKind::LongDouble; }
  bool isReal() const { return isInteger() || isFloating(); }
  bool isComplex() const { return kind == TypeKind::Complex; }
  bool isArithmetic() const { return isReal() || isComplex(); }
  bool isPointer() const { return kind == TypeKind::Pointer; }
  bool isScalar() const { return isArithmetic() || isPointer(); }
  bool isArray() const { return kind == TypeKind::Array; }
  bool isFunction() const { return kind == TypeKind::Function; }
  bool isRecord() const { return kind == TypeKind::Record; }
  bool isConst() const { return (qualifiers & constQualifier) != 0; }
  bool isVolatile() const { return (qualifiers & volatileQualifier) != 0; }
  bool isAtomic() const { return (qualifiers & atomicQualifier) != 0; }
  bool isTensor() const { return isArray() && (qualifiers & tensorQualifier) != 0; }
  bool isSigned() const { return hasSign; }
  bool hasConstantLength() const { return length < variableLength; }

  /// Whether this is an object type whose size is known, if only at run time.
  bool isComplete() const;
  /// 0 if there is a `sizeVariable`.
  uint64_t size() const;
  uint32_t alignment() const;

  /// What is left after taking off every array dimension.
  const Type* innermost() const;
  /// A complex type's part, or else the type itself.
  const Type* real() const { return part ? part : unqualified; }

  /// The qualifiers of the type and of anything stored inside it.
  Qualifiers deepQualifiers() const;
  bool hasVolatilePart() const { return (deepQualifiers() & volatileQualifier) != 0; }
};

std::string_view spell(TypeKind basic);

/// The type as C writes it, around an optional name: `int (*name)[3]`.
std::string spell(const Type* type, std::string name = {});

/// What the target and the options decide about the basic types. All targets are LP64.
struct DataModel {
  bool isCharSigned = true;
  bool isWideCharSigned = true;
  bool isLongDoubleExtended = true;
};

class TypeTable {
 public:
  explicit TypeTable(DataModel model);

  const Type* basic(TypeKind kind) const { return basics_[static_cast<size_t>(kind)]; }
  /// The integer type of 1, 2, 4, 8 or 16 bytes.
  const Type* integer(uint64_t bytes, bool isSigned) const;
  const Type* wideChar() const { return integer(4, model_.isWideCharSigned); }
  const Type* complexOf(const Type* part);
  const Type* pointerTo(const Type* element);
  const Type* arrayOf(const Type* element, uint64_t length, Symbol* sizeVariable = nullptr);
  const Type* function(const Type* result, const std::vector<const Type*>& parameters, bool isVariadic = false,
                       bool hasPrototype = true);
  const Type* newRecord(const Name* tag, bool isUnion);
  const Type* newEnum(const Name* tag);
  void completeEnum(const Type* type, const Type* underlying);

  /// `type` with these qualifiers added to its own.
  const Type* qualified(const Type* type, Qualifiers qualifiers);
  const Type* aligned(const Type* type, uint32_t alignment);

  /// What the integer promotions make of a type; and what an argument without a parameter becomes.
  const Type* promoted(const Type* type) const;
  const Type* promotedArgument(const Type* type) const;
  /// The type to which the usual arithmetic conversions bring two real types.
  const Type* commonReal(const Type* left, const Type* right) const;

  /// The type that has all that is known of two compatible types, or null if they are not compatible.
  const Type* composite(const Type* first, const Type* second);

 private:
  Type* add(Type type);
  const Type* variant(const Type* plain, Qualifiers qualifiers, uint32_t alignment);
  const Type* compositeDerived(const Type* first, const Type* second);
  const Type* compositeFunction(const Type* first, const Type* second);
  const Type* compositeParameter(const Type* first, const Type* second);

  DataModel model_;
  std::deque<Type> types_;
  std::deque<Record> records_;
  std::deque<Enumeration> enumerations_;
  std::array<const Type*, static_cast<size_t>(TypeKind::Pointer)> basics_{};
  std::map<const Type*, const Type*> complexes_;
  std::map<const Type*, const Type*> pointers_;
  std::map<std::tuple<const Type*, uint64_t, const Symbol*>, const Type*> arrays_;
  std::map<std::tuple<const Type*, Qualifiers, uint32_t>, Type*> variants_;
  std::map<std::tuple<const Type*, std::vector<const Type*>, bool, bool>, const Type*> functions_;
  /// Typedefs can make a type mention another one exponentially often, so each pair is compared once.
  std::map<std::pair<const Type*, const Type*>, const Type*> composites_;
};

}  // namespace frontend
