#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace backend {
struct Pass;
}
namespace midend {
struct Pass;
}

namespace driver {
struct PassOptions;

/// One step of the whole pipeline: a row of the mid-end's table, instruction selection, or a row of the machine table.
struct Stage {
  std::string_view name;
  std::string label;  ///< The name; for later runs of the same pass, NAME:2, NAME:3 and so on.
  std::string_view purpose;
  const midend::Pass* ssaPass = nullptr;
  const backend::Pass* machinePass = nullptr;

  bool isSelection() const { return ssaPass == nullptr && machinePass == nullptr; }
  bool isOptional() const;
  bool runsAt(bool optimise) const;
  /// A bare name stands for every run of the pass.
  bool isNamedIn(const std::vector<std::string>& names) const;
};

/// Every stage of either level, in order.
class StageList {
 public:
  StageList();

  std::span<const Stage> all() const { return stages_; }
  size_t selectionIndex() const { return selectionIndex_; }
  /// Throws a UserError if no stage has this label. How often an SSA pass runs changes between versions, so a run
  /// past its last stands for the last.
  size_t indexOf(std::string_view label) const;

  /// Throws a UserError if the options name an unknown pass, or disable a mandatory one.
  void check(const PassOptions& options) const;

  /// The text of --list-passes: the stages of the chosen level, or all of them if none was chosen.
  std::string describe(const PassOptions& options) const;

 private:
  void add(Stage stage);

  std::vector<Stage> stages_;
  size_t selectionIndex_ = 0;
};

}  // namespace driver
