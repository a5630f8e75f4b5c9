#include "midend/scalar/value_numbering.h"

#include <memory_resource>
#include <unordered_map>

#include "midend/analysis/alias.h"
#include "midend/analysis/constant_memory.h"
#include "midend/analysis/dominators.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/value_table.h"
#include "midend/context.h"
#include "midend/ir/builder.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxWritesCrossed = 128;
constexpr size_t maxBlocksBetween = 64;

struct ComputationHash {
  size_t operator()(const Value* instruction) const {
    // A sum, so that the order of a commutative operation's operands does not matter.
    size_t hash = static_cast<size_t>(instruction->op) + static_cast<size_t>(instruction->immediate()) * 131;
    for (const Value* operand : instruction->operands()) hash += (operand->id + size_t{1}) * (operand->id + 0x9E3779B9);
    return hash;
  }
};

struct SameComputation {
  bool operator()(const Value* a, const Value* b) const {
    if (isIdentical(a, b)) return true;
    bool mayBeMirrored = isCompare(a->op) ? a->predicate == swapped(b->predicate) : isCommutative(a->op);
    return mayBeMirrored && a->op == b->op && a->operand(0) == b->operand(1) && a->operand(1) == b->operand(0);
  }
};

struct Known {
  Value* value = nullptr;
  size_t writesBefore = 0;  ///< The length of the log of writes when it was computed.
};

/// The latest instance of each computation. In a large function every use of a hash table misses the cache, so the
/// first computation on each result, which is mostly the only one, is kept by the id of that result instead.
class KnownComputations {
 public:
  explicit KnownComputations(const Function& function) : firstOn_(function) {}

  /// Blank if the computation is new.
  Known& operator[](const Value* instruction) {
    const Value* newest = nullptr;
    for (const Value* operand : instruction->operands()) {
      if (operand->isInstruction() && (!newest || operand->id > newest->id)) newest = operand;
    }
    if (!newest) return others_[instruction];
    Known& first = firstOn_[newest];
    return !first.value || SameComputation()(first.value, instruction) ? first : others_[instruction];
  }

 private:
  ValueTable<Known> firstOn_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<const Value*, Known, ComputationHash, SameComputation> others_{&arena_};
};

bool isTwinPhi(const Value* a, const Value* b) {
  for (unsigned i = 0; i < a->operandCount(); ++i) {
    if (a->type != b->type || a->operand(i) != b->incomingFrom(a->incomingBlock(i))) return false;
  }
  return true;
}

class ValueNumbering {
 public:
  ValueNumbering(Function& function, Context& context)
      : function_(function),
        context_(context),
        dominators_(function),
        alias_(function),
        known_(function),
        seenFor_(function.blocks().size()) {
    findWriters();
  }

  bool run() {
    dominators_.walk([&](Block* block) { enter(block); }, [&](Block*) { leave(); });
    return changed_;
  }

 private:
  struct Write {
    const Value* instruction;  ///< Null for "anything may have been written".
    bool isCertain;            ///< It ran on every path here, not just on some.
  };

  void findWriters() {
    for (const Block* block : function_.blocks()) {
      firstWriter_.push_back(writers_.size());
      for (const Value* instruction : block->instructions()) {
        if (writesMemory(instruction)) writers_.push_back(instruction);
      }
    }
    firstWriter_.push_back(writers_.size());
  }

  /// Logs the writes on the paths from a join's immediate dominator to it.
  void logWritesBefore(const Block* join) {
    size_t start = log_.size();
    std::vector<const Block*> between{join};
    for (size_t i = 0; i < between.size(); ++i) {
      for (const Block* block : between[i]->predecessors()) {
        if (block == dominators_.parent(join) || seenFor_[block->id] == join) continue;
        seenFor_[block->id] = join;
        between.push_back(block);
        size_t count = firstWriter_[block->id + 1] - firstWriter_[block->id];
        if (between.size() > maxBlocksBetween || log_.size() - start + count > maxWritesCrossed) {
          return log_.push_back({nullptr, false});
        }
        for (const Value* writer : std::span(writers_).subspan(firstWriter_[block->id], count)) {
          if (!writer->isErased()) log_.push_back({writer, false});
        }
      }
    }
  }

  void enter(Block* block) {
    marks_.push_back(log_.size());
    if (block->predecessors().size() > 1 && !writers_.empty()) logWritesBefore(block);
    mergeTwinPhis(block);
    for (Value* instruction : LinkedRange(block->firstNonPhi())) visit(instruction);
  }

  void leave() {
    log_.resize(marks_.back());
    marks_.pop_back();
  }

  void mergeTwinPhis(const Block* block) {
    constexpr unsigned maxCompared = 16;
    for (Value* phi : block->phis()) {
      Value* earlier = phi->previous;
      for (unsigned i = 0; earlier && i < maxCompared && !isTwinPhi(phi, earlier); ++i) earlier = earlier->previous;
      if (earlier && isTwinPhi(phi, earlier)) replace(phi, earlier, "value-number.computation");
    }
  }

  void replace(Value* instruction, Value* by, std::string_view statistic) {
    instruction->replaceWith(by);
    context_.count(statistic);
    changed_ = true;
  }

  void visit(Value* instruction) {
    if (isPure(instruction)) {
      reuse(instruction, 0, "value-number.computation");
    } else if (instruction->is(Op::Load) && instruction->access.isPlain()) {
      visitLoad(instruction);
    } else if (instruction->is(Op::Store) && instruction->access.isPlain() && storesWhatIsThere(instruction)) {
      instruction->erase();
      context_.count("value-number.store");
      changed_ = true;
    } else if (writesMemory(instruction)) {
      log_.push_back({instruction, true});
    } else if (instruction->is(Op::Call) && !effectsOf(instruction).isObservable &&
               instruction->signature->results.size() == 1) {
      auto spoils = [&](const Value* write) { return alias_.mayChangeResultOf(write, instruction); };
      reuse(instruction, endOfLastWrite(spoils), "value-number.call");
    }
  }

  /// Replaces the instruction by its twin, if that was computed when the log was at least `validSince` long.
  void reuse(Value* instruction, size_t validSince, std::string_view statistic) {
    Known& known = known_[instruction];
    bool isValid = known.value && known.writesBefore >= validSince &&
                   dominators_.dominates(known.value->block, instruction->block);
    if (!isValid) {
      known = {instruction, log_.size()};
      return;
    }
    replace(instruction, known.value, statistic);
  }

  /// The log's length just after the last write that matters, or where the search gave up.
  template <typename Matters>
  size_t endOfLastWrite(Matters matters) const {
    size_t end = log_.size();
    for (; end > 0 && log_.size() - end < maxWritesCrossed; --end) {
      const Value* write = log_[end - 1].instruction;
      if (!write || (!write->isErased() && matters(write))) break;
    }
    return end;
  }

  size_t endOfLastWriteTo(const MemoryRange& range) {
    return endOfLastWrite([&](const Value* write) { return alias_.mayWrite(write, range); });
  }

  /// The value that the write before `end` certainly left in all the bytes that `access` touches.
  Value* valueWritten(size_t end, const Value* access) {
    if (end == 0 || !log_[end - 1].isCertain) return nullptr;
    const Value* write = log_[end - 1].instruction;
    if (!write->is(Op::Store) && !write->is(Op::Fill)) return nullptr;
    Type type = accessType(access);
    auto [base, offset] = stripOffsets(access->operand(0));
    auto [writtenBase, writtenOffset] = stripOffsets(write->operand(0));
    if (base != writtenBase || !write->access.isPlain()) return nullptr;
    Value* written = write->operand(1);
    if (write->is(Op::Store)) return offset == writtenOffset && written->type == type ? written : nullptr;
    int64_t inside = wrappingAdd(offset, wrappingNegate(writtenOffset));
    bool isCovered = inside >= 0 && inside <= rangeOf(write).bytes - type.bytes();
    return isCovered && written->isConstant() ? function_.constant(type, repeatedByte(written->bits(), type)) : nullptr;
  }

  void visitLoad(Value* load) {
    size_t end = endOfLastWriteTo(rangeOf(load));
    if (Value* written = valueWritten(end, load)) return replace(load, written, "value-number.forward");
    reuse(load, end, "value-number.load");
  }

  bool storesWhatIsThere(const Value* store) {
    Value* value = store->operand(1);
    bool isReload = value->is(Op::Load) && value->operand(0) == store->operand(0) && value->access.isPlain();
    if (!isReload && !value->isConstant()) return false;
    size_t end = endOfLastWriteTo(rangeOf(store));
    if (!isReload) return valueWritten(end, store) == value;
    const Known& known = known_[value];
    return known.value == value && known.writesBefore >= end;
  }

  Function& function_;
  Context& context_;
  Dominators dominators_;
  AliasAnalysis alias_;
  KnownComputations known_;
  std::vector<Write> log_;
  std::vector<size_t> marks_;
  std::vector<const Value*> writers_;
  std::vector<size_t> firstWriter_;    ///< By block: where its part of writers_ starts.
  std::vector<const Block*> seenFor_;  ///< By block: the last join whose search met it.
  bool changed_ = false;
};

}  // namespace

bool numberValues(Function& function, Context& context) {
  return ValueNumbering(function, context).run();
}

}  // namespace midend
