#pragma once

#include "frontend/sema/scopes.h"

namespace frontend {

/// What a parameter list declared. A function's body sees it again.
struct Prototype {
  Scopes::Contents scope;
  std::vector<Symbol*> parameters;
  std::span<Expr*> sizes;
  Position star = 0;  ///< Of a `[*]`, which a definition cannot have.
};

/// Turns specifiers and declarators into types.
///
/// The size of a variable-length array is kept in a temporary. The assignments that compute such sizes gather here,
/// and whoever asked for the type takes them, to be evaluated where the type stands.
class TypeChecker : public Checker {
 public:
  using Checker::Checker;

  const Type* specifiedType(const Specifiers& specifiers, bool standsAlone = false);
  const Type* derivedType(const Type* base, const Declarator& declarator, bool isParameter = false);
  const Type* namedType(const Declaration& typeName);
  const Type* qualify(const Type* type, Qualifiers qualifiers, Position position);
  const Type* sizedArray(const Type* element, uint64_t length, Position position);

  Symbol* declareParameter(const Specifiers& specifiers, const Type* base, const Declarator& declarator);
  /// That of the function type which was made last.
  Prototype takePrototype() { return std::move(lastPrototype_); }

  size_t sizeMark() const { return sizes_.size(); }
  std::span<Expr*> takeSizes(size_t mark);
  /// The number of bytes in a complete type, as an expression.
  Expr* sizeOf(const Type* type, Position position);

  void requirePlainSpecifiers(const Specifiers& specifiers, std::string_view what);
  /// What `_Alignas` asks of an object of this type, or 0.
  uint32_t requestedAlignment(const Specifiers& specifiers, const Type* type);
  uint32_t checkAlignment(const Expr& checked);

  bool isInPrototype = false;

 private:
  const Type* unqualifiedType(const Specifiers& specifiers, bool standsAlone);
  const Type* withAttributes(const Type* type, const Attributes& given, Position position);
  const Type* typeOfExample(Expr* example);
  const Type* arrayType(const Type* element, const Derivation& derivation);
  const Type* variableArray(const Type* element, Expr* length, Position position);
  const Type* functionType(const Type* result, const Derivation& derivation);

  Prototype lastPrototype_;
  Position star_ = 0;
  std::vector<Expr*> sizes_;
};

}  // namespace frontend
