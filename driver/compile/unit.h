#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace backend {
class MachineFunction;
class MachineModule;
class Target;
}  // namespace backend
namespace frontend {
class Origins;
}
namespace ir {
class Function;
class Module;
}  // namespace ir

namespace driver {

/// One input on its way through the pipeline. It holds SSA IR until instruction selection, and machine IR after it.
struct Unit {
  Unit();
  ~Unit();

  std::string fileName;
  std::string text;                            ///< The input, for messages that point into it.
  const frontend::Origins* origins = nullptr;  ///< If the preprocessor made that text.
  const backend::Target* target = nullptr;
  std::unique_ptr<ir::Module> ssa;
  std::unique_ptr<backend::MachineModule> machine;

  /// The settings, symbols and data, at either stage.
  ir::Module& declarations() const;
  /// The functions that have a body.
  std::vector<std::string> functionNames() const;
  /// These give null if no function of that name has a body in that IR.
  ir::Function* ssaFunction(std::string_view name) const;
  backend::MachineFunction* machineFunction(std::string_view name) const;
  /// The text form of everything.
  std::string print() const;
  /// The text form of one function; nothing if it has no body.
  std::string printFunction(std::string_view name) const;
};

}  // namespace driver
