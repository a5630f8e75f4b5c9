// Compiles {fmt} into the executable. Debian ships it only as a shared library, and loading that and the C++ library
// behind it takes longer than compiling a small program.
#undef FMT_SHARED
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace driver {

/// Taking its address makes the compiler keep the function that every call of fmt::format ends in.
extern const auto formatFunction = static_cast<std::string (*)(fmt::string_view, fmt::format_args)>(&fmt::vformat);

}  // namespace driver
