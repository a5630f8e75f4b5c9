#include "midend/loop/bitwise_loop.h"

#include <algorithm>
#include <array>
#include <utility>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/evaluate.h"
#include "midend/loop/bit_iteration.h"
#include "midend/loop/building.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 60;

/// What each of a loop's phis is for.
struct Roles {
  std::vector<Value*> halved;  ///< One or two.
  Value* weight = nullptr;     ///< It doubles. Null if the loop counts bits.
  Value* result = nullptr;
  std::optional<CountedLoop> counted;  ///< Set if a counter bounds the loop.
  uint64_t trips = 0;
};

/// Whether an iteration adds to the result, by the lowest bits of the first number and, times two, of the second.
using TruthTable = std::array<bool, 4>;

/// Whether the loop only computes its result, and the code after it cannot tell which way it was left.
bool givesOnly(const Loop& loop, const Value* result) {
  const Block* lastExiting = nullptr;
  const Block* exit = nullptr;
  for (const Block* block : loop.blocks) {
    for (const Value* instruction : LinkedRange(block->first(), block->terminator())) {
      bool computes = instruction->is(Op::Phi) || (isPure(instruction) && instruction->type.isScalarInteger());
      if (!computes || (instruction != result && loop.isUsedOutside(instruction))) return false;
    }
    for (const Block* to : block->successors()) {
      if (loop.contains(to)) continue;
      if (exit && exit != to) return false;
      for (const Value* phi : to->phis()) {
        if (lastExiting && phi->incomingFrom(block) != phi->incomingFrom(lastExiting)) return false;
      }
      exit = to;
      lastExiting = block;
    }
  }
  return true;
}

std::optional<Roles> findRoles(Loop& loop) {
  Roles roles;
  roles.counted = asCounted(loop);
  std::optional<uint64_t> trips = roles.counted ? roles.counted->constantTrips() : std::nullopt;
  if (roles.counted && !trips) return std::nullopt;
  roles.trips = trips.value_or(0);
  for (Value* phi : loop.header->phis()) {
    const Value* next = phi->incomingFrom(loop.latch());
    if (phi->type != i32 && phi->type != i64) return std::nullopt;
    if (roles.counted && phi == roles.counted->counter) continue;
    if (isHalving(next) && next->operand(0) == phi) {
      roles.halved.push_back(phi);
    } else if (std::exchange(loop.isUsedOutside(phi) ? roles.result : roles.weight, phi) != nullptr) {
      return std::nullopt;
    }
  }
  if (!roles.result || roles.halved.empty() || roles.halved.size() > 2) return std::nullopt;
  auto isAlike = [&](const Value* phi) { return !phi || phi->type == roles.result->type; };
  bool suits =
      isAlike(roles.weight) && std::ranges::all_of(roles.halved, isAlike) && roles.trips <= roles.result->type.bits();
  return suits && givesOnly(loop, roles.result) ? std::optional(roles) : std::nullopt;
}

/// Whether the iteration adds to the result; nothing if it does anything but that, double the weight and halve.
std::optional<bool> addsIn(const BitIteration& iteration, const Roles& roles) {
  Type type = roles.result->type;
  Linear unit = roles.weight ? Linear::of(roles.weight) : Linear(type, 1);
  Linear doubled(type);
  if (roles.weight && (!doubled.add(unit, 2) || iteration.nextOf(roles.weight) != doubled)) return std::nullopt;
  std::optional<Linear> gain = iteration.nextOf(roles.result);
  if (!gain || !gain->addTerm(roles.result, -1) || (!gain->isZero() && gain != unit)) return std::nullopt;
  return !gain->isZero();
}

/// The loop may stop early only where the bits that are left would add nothing, and must stop in the end.
std::optional<TruthTable> findTruthTable(const Loop& loop, const Roles& roles) {
  using enum LowBit;
  std::array<std::optional<bool>, 4> adds;
  auto learn = [&](unsigned row, bool value) { return std::exchange(adds[row], value).value_or(value) == value; };
  for (LowBit first : {AllZero, Clear, Set}) {
    for (LowBit second : {AllZero, Clear, Set}) {
      if (roles.halved.size() == 1 && second != AllZero) continue;
      BitIteration iteration(loop, roles.halved, std::array{first, second}, roles.counted ? &*roles.counted : nullptr);
      if (iteration.outcome() == BitIteration::Outcome::Unknown) return std::nullopt;
      if (iteration.outcome() == BitIteration::Outcome::Repeats) {
        std::optional<bool> added = addsIn(iteration, roles);
        bool isEndless = !roles.counted && first == AllZero && second == AllZero;
        if (!added || isEndless || !learn((first == Set ? 1 : 0) + (second == Set ? 2 : 0), *added)) {
          return std::nullopt;
        }
        continue;
      }
      for (unsigned row = 0; row < adds.size(); ++row) {
        bool canFollow = (first != AllZero || row % 2 == 0) && (second != AllZero || row / 2 == 0);
        if (canFollow && !learn(row, false)) return std::nullopt;
      }
    }
  }
  TruthTable table{};
  std::ranges::transform(adds, table.begin(), [](std::optional<bool> added) { return added.value_or(false); });
  return table;
}

/// Any function of two bits is an exclusive OR of some of 1, a, b and a AND b.
Value* emitFunction(Builder& builder, const TruthTable& table, Value* a, Value* b) {
  Value* bits = builder.constant(a->type, table[0] ? -1 : 0);
  if (table[0] != table[1]) bits = emitBinary(builder, Op::Xor, bits, a);
  if (table[0] != table[2]) bits = emitBinary(builder, Op::Xor, bits, b);
  if (std::ranges::count(table, true) % 2 == 1) {
    bits = emitBinary(builder, Op::Xor, bits, emitBinary(builder, Op::And, a, b));
  }
  return bits;
}

void startFromLastState(const Loop& loop, const Roles& roles, const TruthTable& table) {
  hideFromDebugger(loop);
  Builder builder(loop.preheader()->terminator());
  builder.location = loop.location();
  auto startOf = [&](const Value* phi) { return phi->incomingFrom(loop.preheader()); };
  Type type = roles.result->type;
  Value* zero = builder.constant(type, 0);
  Value* a = startOf(roles.halved[0]);
  Value* b = roles.halved.size() > 1 ? startOf(roles.halved[1]) : zero;
  Value* isNatural = builder.compare(Predicate::Ge, emitBinary(builder, Op::Or, a, b), zero);
  auto setStart = [&](Value* phi, Value* value) {
    phi->setOperand(phi->incomingIndex(loop.preheader()), builder.select(isNatural, value, startOf(phi)));
  };

  Value* bits = emitFunction(builder, table, a, b);
  if (roles.counted && roles.trips < type.bits()) {
    bits = emitBinaryWith(builder, Op::And, bits, static_cast<int64_t>((uint64_t{1} << roles.trips) - 1));
  }
  Value* gain = roles.weight ? emitBinary(builder, Op::Mul, bits, startOf(roles.weight))
                             : builder.unary(Op::PopulationCount, bits);
  setStart(roles.result, emitBinary(builder, Op::Add, startOf(roles.result), gain));
  if (const std::optional<CountedLoop>& counted = roles.counted) {
    setStart(counted->counter,
             emitBinaryWith(builder, Op::Add, counted->start, counted->step * static_cast<int64_t>(roles.trips)));
  } else {
    for (Value* phi : roles.halved) setStart(phi, zero);
  }
  loop.header->terminator()->isShortLoop = roles.counted.has_value();
}

}  // namespace

bool replaceBitwiseLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  bool changed = false;
  for (Loop* loop : loops.innerFirst()) {
    if (!loop->isInnermost() || !isPrepared(*loop) || loop->instructionCount() > maxLoopSize) continue;
    std::optional<Roles> roles = findRoles(*loop);
    std::optional<TruthTable> table = roles ? findTruthTable(*loop, *roles) : std::nullopt;
    if (!table) continue;
    startFromLastState(*loop, *roles, *table);
    context.count(roles->weight ? "bitwise-loop.operation" : "bitwise-loop.count");
    changed = true;
  }
  return changed;
}

}  // namespace midend
