#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

class RecordLayout;

/// Structs, unions and enums.
class TagChecker : public Checker {
 public:
  using Checker::Checker;

  /// A body, or `struct s;` standing alone, declares the tag in this scope; otherwise an outer one will do.
  const Type* typeOf(TagSpecifier& specifier, bool standsAlone);

 private:
  void defineEnum(const TagSpecifier& specifier, const Type* type);
  const Type* typeToHold(Bits least, Bits greatest, const TagSpecifier& specifier);
  void defineRecord(const TagSpecifier& specifier, Record& record);
  void addMembers(Record& record, RecordLayout& layout, const Declaration& declaration);
  uint8_t checkWidth(const Declarator& declarator, const Type* type);
  void checkMemberType(Record& record, const Type* type, Position position);
  void noteLastMember(Record& record, const RecordLayout& layout, Position position);
};

}  // namespace frontend
