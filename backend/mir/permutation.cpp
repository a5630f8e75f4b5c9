#include "backend/mir/permutation.h"

namespace backend {

bool Permutation::isIdentity() const {
  for (unsigned lane = 0; lane < lanes_; ++lane) {
    if ((*this)[lane] != lane) return false;
  }
  return true;
}

Permutation Permutation::inverse() const {
  return from(lanes_, [&](unsigned wanted) {
    unsigned lane = 0;
    while (lane + 1 < lanes_ && (*this)[lane] != wanted) ++lane;
    return lane;
  });
}

Permutation Permutation::after(const Permutation& first) const {
  return from(lanes_, [&](unsigned lane) { return first[(*this)[lane]]; });
}

std::string Permutation::appliedTo(const std::string& bytes) const {
  std::string permuted;
  for (unsigned index = 0; index < bytes.size(); ++index) permuted += bytes[sourceOfPart(index, bytes.size() / lanes_)];
  return permuted;
}

}  // namespace backend
