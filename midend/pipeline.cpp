#include "midend/pipeline.h"

namespace midend {

std::span<const Pass> pipeline() {
  return {};
}

}  // namespace midend
