#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace frontend {

/// Owns the nodes of a syntax tree and frees them all at once, without running destructors.
class Arena {
 public:
  template <typename T>
  T* make(const T& value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (memory_.allocate(sizeof(T), alignof(T))) T(value);  // NOLINT(bugprone-sizeof-expression)
  }

  template <typename T>
  std::span<T> array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (count == 0) return {};
    T* items = std::pmr::polymorphic_allocator<T>(&memory_).allocate(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  std::span<T> copy(const std::vector<T>& items) {
    std::span<T> result = array<T>(items.size());
    std::copy(items.begin(), items.end(), result.begin());
    return result;
  }

  std::string_view copy(std::string_view text) {
    std::span<char> bytes = array<char>(text.size());
    text.copy(bytes.data(), bytes.size());
    return {bytes.data(), bytes.size()};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace frontend
