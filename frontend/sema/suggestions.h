#pragma once

#include <string>
#include <string_view>

namespace frontend {

/// Finds the candidate that an unknown name is most likely a misspelling of.
class NearestName {
 public:
  explicit NearestName(std::string_view unknown) : unknown_(unknown), bestDistance_((unknown.size() + 1) / 3) {}

  /// Of equally near candidates, the last wins.
  void consider(std::string_view candidate);

  /// The end of a message: "; did you mean 'x'?", or nothing.
  std::string suggestion() const;

 private:
  std::string_view unknown_;
  std::string_view best_;
  size_t bestDistance_;
};

/// The standard header for a name that beginners often use without one, or nothing.
std::string_view headerThatDeclares(std::string_view name);

}  // namespace frontend
