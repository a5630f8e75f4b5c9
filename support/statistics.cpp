#include "support/statistics.h"

namespace support {

void Statistics::count(std::string_view name, uint64_t times) {
  if (enabled_ && times > 0) counts_[name] += times;
}

}  // namespace support
