// Selects inline assembly. Each operand gets its physical register here, as an argument of a call does, so the
// statement's text is finished at once and the later passes see only fixed operands:
//
//     "addl %2, %0" (out general, in tied 0, in general)    =>    rax = copy %a;  rcx = copy %b
//                                                                 assembly "addl %ecx, %eax" uses(rax, rcx) defs(rax)
//                                                                 %sum = copy rax
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "backend/emit/assembly_writer.h"
#include "backend/mir/module.h"
#include "backend/select/selector.h"
#include "midend/ir/abi.h"
#include "midend/ir/assembly.h"
#include "midend/ir/module.h"
#include "support/errors.h"

namespace backend {

namespace {

/// `asm("" : "+r"(x))` has done its work once the mid-end has not seen through it, and needs no register of its own.
bool onlyHidesValue(const ir::Value& statement) {
  const ir::InlineAssembly& record = *statement.assembly;
  return record.text.empty() && !record.isVolatile && !record.clobbersMemory && record.clobbers.empty() &&
         record.operands.size() == 2 && record.operands[0].name == ir::AsmChoices::anyGeneral &&
         record.operands[1].kind == ir::AssemblyOperand::Kind::Tied && statement.type == statement.operand(0)->type;
}

}  // namespace

class Selector::AsmSelector {
 public:
  AsmSelector(Selector& selector, const Value& statement)
      : selector_(selector),
        function_(selector.function),
        target_(selector.target),
        builder_(selector.builder),
        statement_(statement),
        record_(*statement.assembly) {}

  void run() {
    std::string error = target_.aggregateAbi->asmTemplateError(record_.text, record_.operands.size());
    if (!error.empty()) fail(error);
    describeOperands();
    assignRegisters();
    function_.assembly.push_back(expandTemplate());
    emit();
  }

 private:
  using Kind = ir::AssemblyOperand::Kind;

  struct Place {
    const ir::AssemblyOperand* constraint;
    const Value* value;  ///< Null for a result that nothing reads.
    ir::Type type;
    AsmOperand operand;
    std::vector<Reg> choices;
    Reg source;  ///< Its virtual register.

    bool isResult() const { return constraint->isResult(); }
    bool isOnX87() const { return operand.kind == AsmOperand::Kind::X87; }
  };

  [[noreturn]] void fail(std::string_view problem) const {
    const std::vector<std::string>& files = function_.module.declarations->files;
    support::Location at = statement_.location;
    std::string where = at.file < files.size() && at.line != 0 ? fmt::format(" at {}:{}", files[at.file], at.line) : "";
    throw support::UserError(fmt::format("the inline assembly{} in '{}': {}", where, function_.name(), problem));
  }

  static std::optional<int> x87Depth(std::string_view name) {
    if (name == "st") return 0;
    return name == "st(1)" ? std::optional(1) : std::nullopt;
  }

  void describeOperands() {
    std::vector<const Value*> results = resultsOf(statement_);
    unsigned nextResult = 0;
    unsigned nextInput = 0;
    for (const ir::AssemblyOperand& constraint : record_.operands) {
      const Value* value = constraint.isResult() ? results[nextResult++] : statement_.operand(nextInput++);
      Place place{&constraint, value, constraint.isResult() ? constraint.type : value->type, {}, {}, {}};
      place.operand.bytes = place.type.bytes();
      if (constraint.kind == Kind::Memory) place.operand.kind = AsmOperand::Kind::Memory;
      if (constraint.kind == Kind::Immediate) describeImmediate(place);
      const std::string& name = (constraint.kind == Kind::Tied ? record_.operands[constraint.tiedTo] : constraint).name;
      if (std::optional<int> depth = x87Depth(name)) {
        if (!place.type.isFloat() || place.type == ir::f128) {
          fail(fmt::format("{} cannot hold {}", name, toString(place.type)));
        }
        place.operand.kind = AsmOperand::Kind::X87;
        place.operand.integer = *depth;
      }
      places_.push_back(place);
    }
  }

  void describeImmediate(Place& place) const {
    const Value* value = place.value;
    if (value->isConstant()) {
      place.operand.kind = AsmOperand::Kind::Integer;
      place.operand.integer = bitsOf(value);
    } else if (value->is(ir::Op::Symbol)) {
      place.operand.kind = AsmOperand::Kind::Symbol;
      place.operand.symbol = AssemblyWriter().symbol(value->symbol->name).addend(place.constraint->addend).take();
    } else {
      fail(fmt::format("operand {} must be a constant", places_.size()));
    }
  }

  Reg registerNamed(const std::string& name) const {
    const auto& names = target_.registers.names;
    const auto* found = std::ranges::find(names, name);
    if (name.empty() || found == names.end()) fail(fmt::format("there is no register '{}'", name));
    Reg reg = Reg::physical(found - names.begin());
    if (reg == target_.registers.stackPointer || (reg == target_.registers.framePointer && function_.hasFramePointer)) {
      fail(fmt::format("this function needs {} for its frame", name));
    }
    return reg;
  }

  /// An input is read before the plain outputs are written, so only those may share its register.
  void take(Place& place, Reg reg) {
    place.operand.reg = reg;
    if (place.isResult()) written_ |= UnitSet::whole(reg);
    if (!place.isResult() || place.constraint->isEarlyClobber || isTiedTo(place)) read_ |= UnitSet::whole(reg);
    if (place.constraint->kind != Kind::Memory && place.type.bytes() > target_.widestRegister(reg.bank())) {
      fail(fmt::format("{} cannot hold {}", target_.registers.names[reg.id()], toString(place.type)));
    }
  }

  bool isTiedTo(const Place& output) const {
    return std::ranges::any_of(places_, [&](const Place& place) {
      return place.constraint->kind == Kind::Tied && &places_[place.constraint->tiedTo] == &output;
    });
  }

  /// The registers that the operand may have; none if it needs none, or takes that of another.
  std::vector<Reg> choicesFor(const Place& place) const {
    const std::string& names = place.constraint->name;
    bool isInMemory = place.constraint->kind == Kind::Memory;
    if (!isInMemory && (place.constraint->kind != Kind::Register || place.isOnX87())) return {};
    std::vector<Reg> choices;
    if (isInMemory || names == ir::AsmChoices::anyGeneral || names == ir::AsmChoices::anyVector) {
      choices = target_.registers.allocatable[names == ir::AsmChoices::anyVector ? Bank::Vector : Bank::General];
      if (function_.hasFramePointer) std::erase(choices, target_.registers.framePointer);
      return choices;
    }
    for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
      end = names.find('|', start);
      choices.push_back(registerNamed(names.substr(start, end - start)));
    }
    return choices;
  }

  /// Operands share a register only when they must.
  Reg freeRegister(const Place& place) const {
    bool isBoth = place.isResult() && (place.constraint->isEarlyClobber || isTiedTo(place));
    UnitSet conflicts = place.isResult() ? written_ : read_;
    for (UnitSet avoided : {read_ | written_, isBoth ? read_ | written_ : conflicts}) {
      auto free = std::ranges::find_if(place.choices, [&](Reg reg) { return !avoided.has(reg); });
      if (free != place.choices.end()) return *free;
    }
    fail(place.choices.size() == 1 ? place.constraint->name + " is asked for twice"
                                   : "it needs more registers than there are");
  }

  /// The operands with the fewest choices go first.
  void assignRegisters() {
    for (const std::string& name : record_.clobbers) {
      if (!x87Depth(name)) written_ |= UnitSet::whole(registerNamed(name));
    }
    read_ = written_;
    std::vector<Place*> order;
    for (Place& place : places_) {
      place.choices = choicesFor(place);
      if (!place.choices.empty()) order.push_back(&place);
    }
    std::ranges::stable_sort(order, {}, [](const Place* place) { return place->choices.size(); });
    for (Place* place : order) take(*place, freeRegister(*place));
    for (Place& place : places_) {
      bool isTied = place.constraint->kind == Kind::Tied && !place.isOnX87();
      if (isTied) take(place, places_[place.constraint->tiedTo].operand.reg);
    }
  }

  std::string expandTemplate() const {
    std::string_view text = record_.text;
    std::string expanded;
    bool isOtherDialect = false;
    bool isInDialects = false;
    for (size_t at = 0; at < text.size(); ++at) {
      char c = text[at];
      if (selector_.hasAsmDialects() && (c == '{' || (isInDialects && (c == '|' || c == '}')))) {
        isInDialects = c != '}';
        isOtherDialect = c == '|';
        continue;
      }
      std::string piece = c == '%' ? expandField(text, at) : std::string(1, c);
      if (!isOtherDialect) expanded += piece;
    }
    return expanded;
  }

  /// Moves `at` from the field's `%` to its last character.
  std::string expandField(std::string_view text, size_t& at) const {
    char first = text[++at];
    if (first == '=') return fmt::format("{}{:06}", function_.symbol + 1, function_.assembly.size());
    if (std::string_view("%{|}").find(first) != std::string_view::npos) return {first};
    char modifier = first >= '0' && first <= '9' ? '\0' : text[at++];
    unsigned number = 0;
    at = std::from_chars(text.data() + at, text.data() + text.size(), number).ptr - text.data() - 1;
    return selector_.spell(places_[number].operand, modifier);
  }

  /// The registers that the allocators like best are filled last and emptied first, so that they always have one.
  std::vector<Place*> placesInRegisters(bool areResults) {
    std::vector<Place*> places;
    for (Place& place : places_) {
      if (place.operand.reg && place.isResult() == areResults) places.push_back(&place);
    }
    std::ranges::stable_sort(places, {}, [&](const Place* place) {
      const std::vector<Reg>& order = target_.registers.allocatable[place->operand.reg.bank()];
      auto rank = (std::ranges::find(order, place->operand.reg) - order.begin() + 1) % (std::ssize(order) + 1);
      return areResults ? rank : -rank;
    });
    return places;
  }

  /// From the top of the x87's stack down.
  std::vector<const Place*> placesOnX87(bool areResults) const {
    std::vector<const Place*> places;
    for (const Place& place : places_) {
      if (place.isOnX87() && place.isResult() == areResults) places.push_back(&place);
    }
    std::ranges::sort(places, {}, [](const Place* place) { return place->operand.integer; });
    for (int depth = 0; depth < std::ssize(places); ++depth) {
      if (places[depth]->operand.integer != depth) fail("its x87 operands must fill the stack from the top");
    }
    return places;
  }

  /// The statement has popped the inputs that are tied or clobbered, and has pushed its outputs above the others.
  void emptyX87() {
    for (const Place* result : placesOnX87(true)) {
      Reg value = selector_.popX87(result->type);
      if (result->value != nullptr) selector_.bind(*result->value, value);
    }
    for (const Place* input : placesOnX87(false)) {
      bool isClobbered = std::ranges::count(record_.clobbers, input->constraint->name) > 0;
      if (input->constraint->kind != Kind::Tied && !isClobbered) selector_.popX87(ir::f64);
    }
  }

  void emit() {
    std::vector<Place*> inputs = placesInRegisters(false);
    for (Place* input : inputs) {
      input->source = selector_.inBank(selector_.reg(input->value), input->operand.reg.bank());
    }
    std::vector<const Place*> stacked = placesOnX87(false);
    for (size_t depth = stacked.size(); depth-- > 0;) selector_.pushX87(stacked[depth]->value);
    for (const Place* input : inputs) builder_.copy(input->operand.reg, input->source, classOf(input->type).bytes);
    Instruction* instruction = builder_.emit(op::Assembly, {}, {static_cast<unsigned>(function_.assembly.size() - 1)});
    for (const Place* input : inputs) instruction->addFixedUse(input->operand.reg, classOf(input->type).bytes);
    for (unsigned unit : written_) {
      if (unit >= Reg::physicalCount) break;
      Reg reg = Reg::physical(unit);
      instruction->addFixedDef(reg, std::min(target_.widestRegister(reg.bank()), ir::f128.bytes()));
    }

    std::vector<Place*> results = placesInRegisters(true);
    std::erase_if(results, [](const Place* result) { return result->value == nullptr; });
    for (Place* result : results) {
      Reg reg = result->operand.reg;
      unsigned bytes = classOf(result->type).bytes;
      // Unlike a function, the statement promises nothing about the upper half of a 32-bit result.
      bool isLowHalf = reg.bank() == Bank::General && bytes == 4;
      result->source = builder_.compute(op::Copy, isLowHalf ? 8 : bytes, {reg});
      if (isLowHalf) result->source = selector_.lowHalf(result->source);
    }
    for (const Place* result : results) {
      selector_.bind(*result->value, selector_.inBank(result->source, classOf(result->type).bank));
    }
    emptyX87();
  }

  Selector& selector_;
  MachineFunction& function_;
  const Target& target_;
  Builder& builder_;
  const Value& statement_;
  const ir::InlineAssembly& record_;
  std::vector<Place> places_;  ///< By the operand's number.
  UnitSet read_;               ///< What no further input may take.
  UnitSet written_;            ///< The outputs and the clobbers.
};

void Selector::selectAssembly(const Value& value) {
  if (optimise && onlyHidesValue(value)) {
    bind(value, builder.compute(op::Copy, classOf(value.type).bytes, {reg(value.operand(0))}));
  } else {
    AsmSelector(*this, value).run();
  }
}

}  // namespace backend
