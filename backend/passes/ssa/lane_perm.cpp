#include "backend/passes/ssa/lane_perm.h"

#include <algorithm>
#include <set>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/def_use.h"
#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/mir/permutation.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

std::vector<Instruction*> findPerms(const MachineFunction& function) {
  std::vector<Instruction*> perms;
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (instruction.is(op::Perm) && instruction[0].isVirtual() && instruction[1].isVirtual()) {
        perms.push_back(&instruction);
      }
    }
  }
  return perms;
}

void setPermutation(const MachineFunction& function, Instruction& perm, const Permutation& permutation) {
  perm[2].value = permutation.immediate();
  if (!permutation.isIdentity()) return;
  perm.operands.pop_back();
  perm.setInfo(function.target.opcodes[op::Copy]);
  perm.shape.lane = 0;
}

bool composePerms(const MachineFunction& function, DefUse& defUse, const std::vector<Instruction*>& perms,
                  const Context& context) {
  bool changed = false;
  for (Instruction* outer : perms) {
    Reg middle = copyRoot(function, defUse, (*outer)[1].reg).reg;
    const Instruction* inner = defUse.definition(middle);
    if (inner == nullptr || !inner->is(op::Perm) || inner->shape != outer->shape || !(*inner)[1].isVirtual()) continue;
    Permutation both = Permutation(*outer).after(Permutation(*inner));
    if (!both.isIdentity() && !defUse.hasOneUse(middle)) continue;
    defUse.setUse(*outer, (*outer)[1], (*inner)[1].reg);
    setPermutation(function, *outer, both);
    context.count("lane-perm.compose");
    changed = true;
  }
  return changed;
}

/// The web that grows from the result of one `perm`.
class Web {
 public:
  Web(MachineFunction& function, DefUse& defUse, const ControlFlow& flow, const Instruction& seed,
      std::vector<bool>& isClaimed)
      : function_(function),
        defUse_(defUse),
        flow_(flow),
        shape_(seed.shape),
        permutation_(seed),
        isClaimed_(isClaimed) {
    add(seed.result());
    size_t explored = 0;
    while (explored < values_.size()) explore(values_[explored++]);
  }

  /// Whether the web can be rewritten, and fewer shuffles would then run.
  bool pays() const {
    double saved = 0;
    for (const Instruction* input : inputs_) saved += flow_.frequency(input->block()) * shufflesSavedAtInput(*input);
    for (auto [user, value] : outputs_) saved += flow_.frequency(user->block()) * shufflesSavedAtOutput(*user);
    return isSound_ && saved > 0;
  }

  void rewrite(const Context& context) {
    for (auto [user, value] : outputs_) rewriteOutput(*user, value, context);
    for (Instruction* input : inputs_) rewriteInput(*input, context);
    context.count("lane-perm.web");
  }

 private:
  bool isWhole(const Operand& operand) const {
    return operand.isReg() && operand.bytes == shape_.bytes && operand.count == 1;
  }
  bool isMatchingPerm(const Instruction& instruction) const {
    return instruction.is(op::Perm) && instruction.shape == shape_;
  }
  bool isSeedLike(const Instruction& input) const {
    return isMatchingPerm(input) && Permutation(input) == permutation_;
  }
  bool ignoresOrder(const Instruction& user) const { return user.is(op::AnyOrder) && user.shape == shape_; }
  bool readsOneLane(const Instruction& user) const { return user.has(ReadsLane) && user.shape == shape_; }

  bool isConstant(const Instruction& input) const {
    return input.is(op::Load) && input.anchor().kind == Anchor::Kind::Constant && input.address().offset == 0 &&
           function_.constants[input.anchor().id].size() == shape_.bytes;
  }

  int shufflesSavedAtInput(const Instruction& input) const {
    if (isSeedLike(input)) return 1;
    return isConstant(input) ? 0 : -1;
  }

  int shufflesSavedAtOutput(const Instruction& user) const {
    if (isMatchingPerm(user)) return Permutation(user).after(permutation_).isIdentity() ? 1 : 0;
    return ignoresOrder(user) || readsOneLane(user) ? 0 : -1;
  }

  /// Whether the permutation leaves it as it is, so that it need not join the web.
  bool isUniform(Reg reg) const {
    const Instruction* definition = defUse_.definition(reg);
    if (definition == nullptr) return false;
    if (!isConstant(*definition)) {
      return definition->has(Uniform) && definition->shape.lane != 0 && definition->shape.lane <= shape_.lane;
    }
    const std::string& bytes = function_.constants[definition->anchor().id];
    return permutation_.appliedTo(bytes) == bytes;
  }

  /// Whether it treats all lanes alike, on whole virtual vectors. A narrower operand is a scalar for every lane.
  bool isInner(const Instruction& instruction) const {
    bool isMove = instruction.is(op::Phi) || instruction.is(op::Copy);
    bool suits =
        isMove ? instruction.shape == Shape(shape_.bytes) : instruction.has(LaneWise) && instruction.shape == shape_;
    if (!suits) return false;
    return std::ranges::none_of(instruction.operands, [&](const Operand& operand) {
      return operand.isMemory() || operand.isPhysical() ||
             (isWhole(operand) && function_.classOf(operand.reg).totalBytes() != shape_.bytes);
    });
  }

  void add(Reg reg) {
    if (isUniform(reg) || !members_.insert(reg).second) return;
    isClaimed_.resize(function_.registerCount());
    isSound_ = isSound_ && !isClaimed_[reg.index()] && defUse_.definition(reg) != nullptr;
    isClaimed_[reg.index()] = true;
    if (isSound_) values_.push_back(reg);
  }

  void addOperands(const Instruction& inner) {
    for (const Operand& operand : inner.operands) {
      if (isWhole(operand)) add(operand.reg);
    }
  }

  /// Follows a value of the web to its definition and its users. Each is within the web, or is an input or an output.
  void explore(Reg value) {
    Instruction* definition = defUse_.definition(value);
    if (isInner(*definition)) {
      addOperands(*definition);
    } else {
      isSound_ = isSound_ && definition->result() == value && !definition->is(op::Phi);
      inputs_.push_back(definition);
    }
    for (Instruction* user : defUse_.users(value)) {
      bool readsWhole = std::ranges::all_of(
          user->operands, [&](const Operand& operand) { return operand.reg != value || isWhole(operand); });
      if (isInner(*user) && readsWhole) {
        add(user->result());
      } else if (outputs_.empty() || outputs_.back() != std::pair(user, value)) {
        isSound_ = isSound_ && !user->is(op::Phi) && !isInner(*user);
        outputs_.emplace_back(user, value);
      }
    }
  }

  void rewriteOutput(Instruction& user, Reg value, const Context& context) {
    if (ignoresOrder(user)) {
      context.count("lane-perm.reduce");
    } else if (readsOneLane(user)) {
      user[2].value = permutation_[user[2].value];
      context.count("lane-perm.adjust");
    } else if (isMatchingPerm(user)) {
      setPermutation(function_, user, Permutation(user).after(permutation_));
    } else {
      Reg restored = Builder(function_, user).compute(op::Perm, shape_, {value, permutation_.immediate()});
      defUse_.add(*user.previous());
      for (Operand& operand : user.operands) {
        if (operand.isUse() && operand.reg == value) defUse_.setUse(user, operand, restored);
      }
    }
  }

  void rewriteInput(Instruction& input, const Context& context) {
    Permutation inverse = permutation_.inverse();
    if (isMatchingPerm(input)) {
      setPermutation(function_, input, inverse.after(Permutation(input)));
    } else if (isConstant(input)) {
      Address address = Address::at(
          Anchor::constant(function_.constantFor(inverse.appliedTo(function_.constants[input.anchor().id]))));
      address.facts.isAligned = input.facts().isAligned;
      input.setAddress(address);
      context.count("lane-perm.adjust");
    } else {
      Reg value = input.result();
      defUse_.remove(input);
      input[0].reg = function_.newRegister(function_.classOf(value));
      defUse_.add(input);
      defUse_.add(
          *Builder(function_, *input.next()).emit(op::Perm, shape_, {value, input.result(), inverse.immediate()}));
    }
  }

  MachineFunction& function_;
  DefUse& defUse_;
  const ControlFlow& flow_;
  Shape shape_;
  Permutation permutation_;
  std::vector<bool>& isClaimed_;  ///< By register: some web has looked at it.
  std::set<Reg> members_;
  std::vector<Reg> values_;
  std::vector<Instruction*> inputs_;
  std::vector<std::pair<Instruction*, Reg>> outputs_;
  bool isSound_ = true;
};

}  // namespace

bool runLanePerm(MachineFunction& function, Context& context) {
  std::vector<Instruction*> perms = findPerms(function);
  if (perms.empty()) return false;
  DefUse defUse(function);
  bool changed = composePerms(function, defUse, perms, context);
  ControlFlow flow(function);
  std::vector<bool> isClaimed(function.registerCount());
  for (const Instruction* seed : perms) {
    bool isFresh = seed->is(op::Perm) && defUse.isUsed(seed->result()) &&
                   function.classOf(seed->result()).totalBytes() == seed->shape.bytes;
    if (!isFresh || !Permutation(*seed).isOneToOne()) continue;
    Web web(function, defUse, flow, *seed, isClaimed);
    if (!web.pays()) continue;
    web.rewrite(context);
    changed = true;
  }
  return changed;
}

}  // namespace backend
