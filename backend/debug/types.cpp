#include "backend/debug/types.h"

#include <fmt/core.h>

#include "midend/ir/debug_info.h"

namespace backend {
namespace {

using dwarf::At;
using dwarf::Encoding;
using dwarf::Entry;
using dwarf::Tag;
using Kind = ir::DebugType::Kind;

std::string labelOf(size_t type) {
  return fmt::format(".Ltype.{}", type);
}

Tag tagOf(Kind kind) {
  switch (kind) {
    case Kind::Pointer: return Tag::PointerType;
    case Kind::Const: return Tag::ConstType;
    case Kind::Volatile: return Tag::VolatileType;
    case Kind::Atomic: return Tag::AtomicType;
    case Kind::Enum: return Tag::EnumerationType;
    case Kind::Typedef: return Tag::Typedef;
    case Kind::Array: return Tag::ArrayType;
    case Kind::Struct:
    case Kind::Incomplete: return Tag::StructureType;
    case Kind::Union: return Tag::UnionType;
    case Kind::Function: return Tag::SubroutineType;
    default: return Tag::BaseType;
  }
}

Encoding encodingOf(const ir::DebugType& type) {
  switch (type.kind) {
    case Kind::Bool: return Encoding::Boolean;
    case Kind::Float: return Encoding::Float;
    case Kind::Complex: return Encoding::ComplexFloat;
    case Kind::Signed: return type.size == 1 ? Encoding::SignedChar : Encoding::Signed;
    default: return type.size == 1 ? Encoding::UnsignedChar : Encoding::Unsigned;
  }
}

Entry entryFor(const ir::DebugInfo& info, const ir::DebugType& owner, const ir::DebugMember& member) {
  if (owner.kind == Kind::Enum) {
    Entry entry = Entry(Tag::Enumerator).string(At::Name, member.name);
    if (info.types[owner.element].kind == Kind::Unsigned) return entry.number(At::ConstValue, member.offset);
    return entry.signedNumber(At::ConstValue, static_cast<int64_t>(member.offset));
  }
  Entry entry(owner.kind == Kind::Function ? Tag::FormalParameter : Tag::Member);
  addType(entry.string(At::Name, member.name), member.type);
  if (owner.kind == Kind::Function) return entry;
  if (member.bitSize == 0) return entry.number(At::DataMemberLocation, member.offset);
  return entry.number(At::BitSize, member.bitSize).number(At::DataBitOffset, 8 * member.offset + member.bitOffset);
}

std::vector<Entry> childrenOf(const ir::DebugInfo& info, const ir::DebugType& type) {
  if (type.kind == Kind::Array) {
    return {type.size == 0 ? Entry(Tag::SubrangeType) : Entry(Tag::SubrangeType).number(At::Count, type.size)};
  }
  std::vector<Entry> children;
  children.reserve(type.members.size());
  for (const ir::DebugMember& member : type.members) children.push_back(entryFor(info, type, member));
  return children;
}

}  // namespace

void describeTypes(dwarf::Unit& unit, const ir::DebugInfo& info) {
  for (size_t index = 1; index < info.types.size(); ++index) {
    const ir::DebugType& type = info.types[index];
    Entry entry(tagOf(type.kind));
    addType(entry.string(At::Name, type.name), type.element);
    if (type.size != 0 && type.kind != Kind::Array) entry.number(At::ByteSize, type.size);
    if (tagOf(type.kind) == Tag::BaseType) entry.number(At::Encoding, static_cast<uint64_t>(encodingOf(type)));
    if (type.kind == Kind::Incomplete) entry.flag(At::Declaration);
    if (type.kind == Kind::Function) entry.flag(At::Prototyped);

    unit.label(labelOf(index));
    std::vector<Entry> children = childrenOf(info, type);
    if (children.empty()) {
      unit.add(entry);
      continue;
    }
    unit.open(entry);
    for (const Entry& child : children) unit.add(child);
    unit.close();
  }
}

Entry& addType(Entry& entry, uint32_t type) {
  return type == 0 ? entry : entry.reference(At::Type, labelOf(type));
}

}  // namespace backend
