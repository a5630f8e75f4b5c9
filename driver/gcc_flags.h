#pragma once

#include <string_view>

namespace driver {

/// Whether `-WNAME` belongs to one of the families of warnings that Makefiles usually give gcc.
bool isGccWarning(std::string_view name);

/// Whether `-fNAME` asks for what sinter does anyway, or for something that cannot change a program's meaning.
bool isHarmlessGccFeature(std::string_view name);

}  // namespace driver
