#include "frontend/sema/declarations/attributes.h"

#include <algorithm>
#include <array>

#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/types/declared_types.h"

namespace frontend {
namespace {

/// What `aligned` means without a number.
constexpr uint32_t greatestUsefulAlignment = 16;

/// Each would change what a program does, so ignoring it would be wrong.
constexpr auto refused =
    std::to_array<std::string_view>({"aarch64_vector_pcs", "copy", "ext_vector_type", "ifunc", "interrupt", "ms_abi",
                                     "ms_struct", "naked", "scalar_storage_order", "symver", "vector_size"});

struct Mode {
  std::string_view name;
  uint8_t bytes;
};
constexpr auto modes = std::to_array<Mode>({{"QI", 1},
                                            {"HI", 2},
                                            {"SI", 4},
                                            {"DI", 8},
                                            {"TI", 16},
                                            {"SF", 4},
                                            {"DF", 8},
                                            {"byte", 1},
                                            {"word", 8},
                                            {"pointer", 8},
                                            {"unwind_word", 8}});

/// `__packed__` is `packed`.
std::string_view plainName(std::string_view name) {
  bool isWrapped = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return isWrapped ? name.substr(2, name.size() - 4) : name;
}

}  // namespace

struct AttributeChecker::Row {
  std::string_view name;
  Trait trait = Trait::None;
  void (AttributeChecker::*read)(const Attribute&, Attributes&) = nullptr;
};

/// A row with neither a trait nor a reader is a hint to optimisers or analysers that sinter has no use for.
const AttributeChecker::Row* AttributeChecker::find(std::string_view name) {
  using Self = AttributeChecker;
  static constexpr auto rows = std::to_array<Row>({
      {"access"},
      {"alias", Trait::None, &Self::readAlias},
      {"aligned", Trait::None, &Self::readAligned},
      {"alloc_align"},
      {"alloc_size"},
      {"always_inline", Trait::AlwaysInline},
      {"artificial"},
      {"assume_aligned"},
      {"cleanup", Trait::None, &Self::readCleanup},
      {"cold", Trait::Cold},
      {"common", Trait::Common},
      {"const", Trait::Const},
      {"constructor", Trait::None, &Self::readConstructor},
      {"deprecated", Trait::Deprecated, &Self::readDeprecated},
      {"designated_init"},
      {"destructor", Trait::None, &Self::readDestructor},
      {"externally_visible", Trait::Used},
      {"fallthrough"},
      {"flatten"},
      {"format", Trait::None, &Self::readFormat},
      {"format_arg"},
      {"gcc_struct"},
      {"gnu_inline", Trait::GnuInline},
      {"hot", Trait::Hot},
      {"leaf"},
      {"malloc", Trait::None, &Self::readMalloc},
      {"may_alias"},
      {"mode", Trait::None, &Self::readMode},
      {"no_icf"},
      {"no_instrument_function"},
      {"no_sanitize"},
      {"no_sanitize_address"},
      {"no_sanitize_thread"},
      {"no_sanitize_undefined"},
      {"noclone"},
      {"nocommon", Trait::NoCommon},
      {"noinline", Trait::NoInline},
      {"noipa", Trait::Opaque},
      {"nonnull", Trait::None, &Self::readNonNull},
      {"nonstring"},
      {"noplt"},
      {"noreturn", Trait::NoReturn},
      {"nothrow"},
      {"optimize"},
      {"packed", Trait::Packed},
      {"pure", Trait::Pure},
      {"returns_nonnull"},
      {"returns_twice", Trait::ReturnsTwice},
      {"section", Trait::None, &Self::readSection},
      {"sentinel"},
      {"tls_model"},
      {"transparent_union", Trait::Transparent},
      {"unused", Trait::Unused},
      {"used", Trait::Used},
      {"visibility", Trait::None, &Self::readVisibility},
      {"warn_unused_result", Trait::WarnUnusedResult},
      {"weak", Trait::Weak},
      {"weakref", Trait::WeakReference, &Self::readWeakReference},
  });
  static_assert(std::ranges::is_sorted(rows, {}, &Row::name));
  name = name == "__const" ? "const" : plainName(name);
  const auto* found = std::ranges::lower_bound(rows, name, {}, &Row::name);
  return found != rows.end() && found->name == name ? found : nullptr;
}

bool AttributeChecker::isKnown(std::string_view name) {
  return find(name) != nullptr;
}

Attributes AttributeChecker::read(std::span<const Attribute> list, Attributes known) {
  for (const Attribute& attribute : list) {
    std::string_view name = attribute.name->text;
    if (const Row* row = find(name)) {
      known.add(row->trait);
      if (row->read) (this->*row->read)(attribute, known);
    } else if (std::ranges::count(refused, plainName(name)) > 0) {
      fail(attribute.position, "the attribute '{}' is not supported", plainName(name));
    } else {
      warn(Warning::Attributes, attribute.position, "the attribute '{}' is unknown, and is ignored", plainName(name));
    }
  }
  return known;
}

void AttributeChecker::merge(Attributes& known, const Attributes& more) {
  known.traits |= more.traits;
  known.alignment = std::max(known.alignment, more.alignment);
  known.nonNullArguments |= more.nonNullArguments;
  if (more.visibility) known.visibility = more.visibility;
  if (more.constructorPriority) known.constructorPriority = more.constructorPriority;
  if (more.destructorPriority) known.destructorPriority = more.destructorPriority;
  if (more.format.kind != FormatUse::Kind::None) known.format = more.format;
  if (more.cleanup) known.cleanup = more.cleanup;
  if (!more.section.empty()) known.section = more.section;
  if (!more.alias.empty()) known.alias = more.alias;
  if (!more.deprecation.empty()) known.deprecation = more.deprecation;
}

const Type* AttributeChecker::withMode(const Type* type, const Attributes& given, Position position) {
  uint64_t bytes = given.modeBytes;
  if (bytes == 0 || (type->isPointer() && bytes == type->size())) return type;
  if (type->isInteger() && !given.isModeFloating) {
    return types_.qualified(types_.integer(bytes, type->isSigned()), type->qualifiers);
  }
  if (!type->isFloating() || !given.isModeFloating) fail(position, "this mode does not suit '{}'", spell(type));
  return types_.qualified(basic(bytes == 4 ? TypeKind::Float : TypeKind::Double), type->qualifiers);
}

void AttributeChecker::noteUse(Symbol& symbol, Position position) {
  symbol.isUsed = true;
  if (!symbol.has(Trait::Deprecated) || (context_.function && context_.function->has(Trait::Deprecated))) return;
  std::string_view reason = symbol.attributes.deprecation;
  warn(Warning::DeprecatedDeclarations, position, "'{}' is deprecated{}{}", symbol.name->text,
       reason.empty() ? "" : ": ", reason);
}

Bits AttributeChecker::number(const Attribute& attribute, size_t index, Bits greatest) {
  if (index >= attribute.arguments.size()) fail(attribute.position, "this attribute needs more arguments");
  const Expr* given = expressions().value(attribute.arguments[index]);
  Bits value = conversions().integerConstant(*given, "this argument");
  if (value < 0 || value > greatest) fail(given->position, "this argument must be from 0 to {}", greatest);
  return value;
}

std::string_view AttributeChecker::text(const Attribute& attribute) {
  const Expr* given = attribute.arguments.size() == 1 ? attribute.arguments.front() : nullptr;
  if (!given || given->kind != ExprKind::String || given->type->size() != 1) {
    fail(attribute.position, "this attribute takes one string");
  }
  return given->text;
}

std::string_view AttributeChecker::word(const Attribute& attribute) {
  if (attribute.arguments.empty() || attribute.arguments.front()->kind != ExprKind::Name) {
    fail(attribute.position, "this attribute takes a name");
  }
  return plainName(attribute.arguments.front()->name->text);
}

void AttributeChecker::readAlias(const Attribute& attribute, Attributes& result) {
  result.alias = text(attribute);
}

void AttributeChecker::readAligned(const Attribute& attribute, Attributes& result) {
  uint32_t bytes = attribute.arguments.empty()
                       ? greatestUsefulAlignment
                       : declaredTypes().checkAlignment(*expressions().value(attribute.arguments.front()));
  result.alignment = std::max(result.alignment, bytes);
}

void AttributeChecker::readCleanup(const Attribute& attribute, Attributes& result) {
  word(attribute);
  result.cleanup = attribute.arguments.front()->name;
}

void AttributeChecker::readConstructor(const Attribute& attribute, Attributes& result) {
  result.constructorPriority = attribute.arguments.empty() ? UINT16_MAX : number(attribute, 0, UINT16_MAX);
}

void AttributeChecker::readDestructor(const Attribute& attribute, Attributes& result) {
  result.destructorPriority = attribute.arguments.empty() ? UINT16_MAX : number(attribute, 0, UINT16_MAX);
}

void AttributeChecker::readDeprecated(const Attribute& attribute, Attributes& result) {
  if (!attribute.arguments.empty()) result.deprecation = text(attribute);
}

void AttributeChecker::readFormat(const Attribute& attribute, Attributes& result) {
  std::string_view style = word(attribute);
  result.format = {FormatUse::Kind::None, static_cast<uint16_t>(number(attribute, 1, UINT16_MAX)),
                   static_cast<uint16_t>(number(attribute, 2, UINT16_MAX))};
  if (style == "printf" || style == "gnu_printf") result.format.kind = FormatUse::Kind::Print;
  if (style == "scanf" || style == "gnu_scanf") result.format.kind = FormatUse::Kind::Scan;
}

/// With arguments it only names the function that frees the result, and promises nothing.
void AttributeChecker::readMalloc(const Attribute& attribute, Attributes& result) {
  if (attribute.arguments.empty()) result.add(Trait::Malloc);
}

void AttributeChecker::readMode(const Attribute& attribute, Attributes& result) {
  std::string_view name = word(attribute);
  const auto* mode = std::ranges::find(modes, name, &Mode::name);
  if (mode == modes.end()) fail(attribute.position, "the mode '{}' is not supported", name);
  result.modeBytes = mode->bytes;
  result.isModeFloating = name.ends_with('F');
}

void AttributeChecker::readNonNull(const Attribute& attribute, Attributes& result) {
  if (attribute.arguments.empty()) result.nonNullArguments = UINT64_MAX;
  for (size_t index = 0; index < attribute.arguments.size(); ++index) {
    Bits position = number(attribute, index, UINT16_MAX);
    if (position >= 1 && position <= 64) result.nonNullArguments |= uint64_t{1} << (position - 1);
  }
}

void AttributeChecker::readSection(const Attribute& attribute, Attributes& result) {
  result.section = text(attribute);
  if (!isAssemblerWord(result.section)) fail(attribute.position, "this cannot be the name of a section");
}

void AttributeChecker::readVisibility(const Attribute& attribute, Attributes& result) {
  result.visibility = visibilityNamed(text(attribute));
  if (!result.visibility) fail(attribute.position, "a visibility is default, hidden, protected or internal");
}

void AttributeChecker::readWeakReference(const Attribute& attribute, Attributes& result) {
  result.add(Trait::Weak);
  if (!attribute.arguments.empty()) result.alias = text(attribute);
}

}  // namespace frontend
