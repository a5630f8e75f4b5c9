#include "support/errors.h"

namespace support {

void internalError(const char* message) {
  throw InternalError(message);
}

void internalError(const std::string& message) {
  throw InternalError(message);
}

}  // namespace support
