#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "midend/ir/function.h"

namespace ir {
struct DebugInfo;

/// One translation unit.
class Module {
 public:
  Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  /// The target and -march that the module was made for. Empty in hand-written text that suits any.
  std::string target;
  std::string march;
  /// Whether it is a SysY program, which links with the standalone runtime.
  bool sysy = false;
  CodeOptions options;
  /// Assembly at file scope, in order. It goes to the assembler as it is.
  std::vector<std::string> assembly;
  /// Indexed by Location::file.
  std::vector<std::string> files;
  /// Null without -g.
  std::unique_ptr<DebugInfo> debug;

  const std::vector<Function*>& functions() const { return functions_; }
  const std::vector<Variable*>& variables() const { return variables_; }
  Symbol* find(std::string_view name) const;

  /// The name must be free. Both start with external linkage.
  Function* createFunction(std::string name, const Signature* signature);
  Variable* createVariable(std::string name, int64_t size, unsigned alignment);
  /// `base` if that is free, else a free one of `base.1`, `base.2` and so on.
  std::string freeName(std::string_view base) const;
  void rename(Symbol* symbol, std::string name);
  /// Removes the symbols whose id is marked. No remaining code or data may refer to them.
  void removeSymbols(const std::vector<bool>& deadFunctions, const std::vector<bool>& deadVariables);

  /// Keeps the signature for as long as the module lives.
  const Signature* keep(Signature signature);
  const InlineAssembly* keepAssembly(InlineAssembly record);

 private:
  struct Storage;

  std::unique_ptr<Storage> storage_;
  std::vector<Function*> functions_;
  std::vector<Variable*> variables_;
};

}  // namespace ir
