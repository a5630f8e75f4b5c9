#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace driver {
struct Stage;
struct Unit;

/// One run of one stage, on one function or on a whole module.
struct Step {
  const Stage& stage;
  const Unit& unit;
  std::string_view function;  ///< Empty for a pass over the whole module.

  /// The functions that it may change.
  std::vector<std::string> functionNames() const;
};

/// Watches the pipeline run.
class PassObserver {
 public:
  virtual ~PassObserver() = default;

  /// Asked only about optional stages. A step runs if every observer allows it.
  virtual bool allows(const Step& /*step*/) { return true; }
  virtual void before(const Step& step) = 0;
  virtual void after(const Step& step, bool changed) = 0;
};

/// --print-changed: a diff on standard error for each step that changes the code.
class ChangePrinter : public PassObserver {
 public:
  /// An empty `function` shows them all.
  explicit ChangePrinter(std::string function) : function_(std::move(function)) {}

  void before(const Step& step) override;
  void after(const Step& step, bool changed) override;
  /// Warns if the chosen function never came by.
  void finish() const;

 private:
  std::string textOf(const Step& step) const;

  std::string function_;
  std::string before_;
  bool sawFunction_ = false;
};

/// --time-passes: adds up the time of each stage, and of the work around the pipeline.
class PassTimer : public PassObserver {
 public:
  void before(const Step& /*step*/) override { start(); }
  void after(const Step& step, bool changed) override;

  void start() { started_ = std::chrono::steady_clock::now(); }
  /// Adds the time since start() to the row `name`.
  void stop(std::string_view name);

  std::string report() const;

 private:
  struct Row {
    std::string name;
    std::chrono::duration<double, std::milli> time;
  };

  std::chrono::steady_clock::time_point started_;
  std::vector<Row> rows_;
};

}  // namespace driver
