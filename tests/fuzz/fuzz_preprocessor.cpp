// A libFuzzer target for the preprocessor alone.

#include <cstdint>
#include <string>

#include "driver/compile/preprocessing.h"
#include "driver/options/options.h"
#include "support/errors.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  driver::Options options = driver::parseOptions({"-E", "-nostdinc", size % 2 ? "-std=c89" : "-std=gnu17", "input.c"});
  try {
    driver::preprocessFile(options, "input.c", std::string(data, data + size), false);
  } catch (const support::ReportedError&) {
    return 0;
  } catch (const support::UserError&) {
    return 0;
  }
  return 0;
}
