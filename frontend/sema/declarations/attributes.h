#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// gcc's `__attribute__`. Each is obeyed, refused by name, or known to make no difference to what a program does.
class AttributeChecker : public Checker {
 public:
  using Checker::Checker;

  /// `known` with what the list says added. A list can be read only once.
  Attributes read(std::span<const Attribute> list, Attributes known = {});

  /// Adds what one more declaration says about a symbol.
  static void merge(Attributes& known, const Attributes& more);

  /// The type as the attribute `mode` changes it.
  const Type* withMode(const Type* type, const Attributes& given, Position position);

  /// Marks the symbol as used, and warns if it is deprecated.
  void noteUse(Symbol& symbol, Position position);

  static bool isKnown(std::string_view name);

 private:
  struct Row;
  static const Row* find(std::string_view name);

  Bits number(const Attribute& attribute, size_t index, Bits greatest);
  std::string_view text(const Attribute& attribute);
  std::string_view word(const Attribute& attribute);

  void readAlias(const Attribute& attribute, Attributes& result);
  void readAligned(const Attribute& attribute, Attributes& result);
  void readCleanup(const Attribute& attribute, Attributes& result);
  void readConstructor(const Attribute& attribute, Attributes& result);
  void readDeprecated(const Attribute& attribute, Attributes& result);
  void readDestructor(const Attribute& attribute, Attributes& result);
  void readFormat(const Attribute& attribute, Attributes& result);
  void readMalloc(const Attribute& attribute, Attributes& result);
  void readMode(const Attribute& attribute, Attributes& result);
  void readNonNull(const Attribute& attribute, Attributes& result);
  void readSection(const Attribute& attribute, Attributes& result);
  void readVisibility(const Attribute& attribute, Attributes& result);
  void readWeakReference(const Attribute& attribute, Attributes& result);
};

}  // namespace frontend
