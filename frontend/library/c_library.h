#pragma once

#include <string_view>

#include "frontend/ast/symbol.h"

/// What the compiler knows of the C library's functions. Each also has the name `__builtin_NAME`.
namespace frontend {

struct LibraryFunction {
  enum class Behaviour : uint8_t {
    Anything,
    Computes,  ///< Reads only through its arguments, writes nothing, not even errno, and returns no pointer.
    Exits,
    Allocates,
    AllocatesOnStack,
    Prints,  ///< Its last string parameter is a format, as is that of the next.
    Scans,
  };

  std::string_view name;
  /// A letter for the result and for each parameter: v void, i int, u unsigned, l long, q long long, z size_t, d
  /// double, L long double, p void *, s char *, P and S the same to const, n int *, a va_list, and `.` for more
  /// arguments. R is the floating type that the name's suffix chooses, C its complex type, and r a pointer to it.
  std::string_view signature;
  Behaviour behaviour = Behaviour::Anything;
  TypeKind real = TypeKind::Double;

  const Type* type(TypeTable& types, const Type* vaListParameter) const;
  FormatUse format() const;
};

const LibraryFunction* findLibraryFunction(std::string_view name);

/// Whether control comes back a second time from a function of this name. That holds even under -fno-builtin.
bool returnsTwiceByName(std::string_view name);

/// Whether the function is the library's, and behaves like that.
inline bool behaves(const Symbol& function, LibraryFunction::Behaviour behaviour) {
  return function.library && function.library->behaviour == behaviour && (!function.isDefined || function.isInlineOnly);
}

inline bool neverReturns(const Symbol& function) {
  return function.has(Trait::NoReturn) || behaves(function, LibraryFunction::Behaviour::Exits);
}

}  // namespace frontend
