#include "midend/context.h"

namespace midend {

void Context::remark(support::Location location, std::string_view message) const {
  if (remarks) remarks->push_back({location, std::string(message)});
}

}  // namespace midend
