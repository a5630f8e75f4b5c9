#pragma once

#include <span>
#include <vector>

#include "backend/mir/context.h"
#include "midend/context.h"

namespace backend {
class MachineFunction;
}
namespace support {
class Diagnostics;
}

namespace driver {
class PassObserver;
struct Session;
struct Stage;
struct Step;
struct Unit;

/// Runs stages on a unit: the one place that walks both pass tables.
class PassRunner {
 public:
  struct Settings {
    bool optimise = false;
    bool verifyEach = false;
    unsigned registerLimit = 0;
    std::vector<midend::Remark>* remarks = nullptr;
    std::vector<PassObserver*> observers;
  };

  PassRunner(Unit& unit, Settings settings, Session& session, support::Statistics& statistics,
             support::Diagnostics& diagnostics);

  /// An SSA stage covers the whole module before the next starts. Machine stages in a row take one function at a
  /// time, while it is in the cache.
  void run(std::span<const Stage* const> stages);

 private:
  void runSsaStage(const Stage& stage);
  void selectInstructions(const Stage& stage);
  void runMachineStage(const Stage& stage, backend::MachineFunction& function);

  /// Tells the observers, and returns whether the step should run.
  bool begin(const Step& step);
  void end(const Step& step, bool changed);
  [[noreturn]] void refuse(std::string_view function, std::string_view message);

  Unit& unit_;
  Settings settings_;
  Session& session_;
  support::Diagnostics& diagnostics_;
  midend::Context ssaContext_;
  backend::Context machineContext_;
};

}  // namespace driver
