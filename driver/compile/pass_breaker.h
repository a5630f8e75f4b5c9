#pragma once

#include <string>
#include <string_view>

#include "driver/compile/observers.h"

namespace driver {

/// --break-pass=PASS,FUNCTION, which tests --bisect: makes that step miscompile, by exchanging the two targets of the
/// function's first conditional branch.
class PassBreaker : public PassObserver {
 public:
  PassBreaker(std::string pass, std::string function) : pass_(std::move(pass)), function_(std::move(function)) {}

  void before(const Step& /*step*/) override {}
  void after(const Step& step, bool changed) override;

 private:
  std::string pass_;
  std::string function_;
};

}  // namespace driver
