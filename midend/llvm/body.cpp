// Function bodies. An instruction may become several, of which the last has its name.

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "midend/ir/assembly.h"
#include "midend/ir/module.h"
#include "midend/llvm/spelling.h"
#include "support/errors.h"

namespace ir::llvm {
namespace {

/// The operations that are a call of an LLVM intrinsic with the same operands.
std::string_view intrinsicFor(Op op) {
  switch (op) {
    case Op::SMin:
    case Op::SMax:
    case Op::UMin:
    case Op::UMax:
    case Op::Abs:
    case Op::FAbs:
    case Op::Sqrt:
    case Op::Floor:
    case Op::Ceil: return nameOf(op);
    case Op::RoundToZero: return "trunc";
    case Op::CountLeadingZeros: return "ctlz";
    case Op::CountTrailingZeros: return "cttz";
    case Op::PopulationCount: return "ctpop";
    case Op::ByteSwap: return "bswap";
    default: return {};
  }
}

std::string predicateName(const Value& comparison) {
  Predicate predicate = comparison.predicate;
  std::string name(nameOf(predicate));
  if (comparison.is(Op::FCmp)) return (predicate == Predicate::Ne ? 'u' : 'o') + name;
  return isEquality(predicate) || isUnsigned(predicate) ? name : 's' + name;
}

std::string_view orderingName(Ordering ordering) {
  constexpr std::array<std::string_view, 6> names = {"", "monotonic", "acquire", "release", "acq_rel", "seq_cst"};
  return names[static_cast<size_t>(ordering)];
}

class BodyPrinter {
 public:
  BodyPrinter(const Function& function, Intrinsics& intrinsics) : function_(function), intrinsics_(intrinsics) {}

  std::string print() {
    for (const Block* block : function_.blocks()) {
      text_ += fmt::format("b{}:\n", block->id);
      if (block == function_.entry()) printSlots();
      for (const Value* instruction : block->instructions()) {
        std::string last = translate(*instruction);
        text_ += instruction->type.isVoid() ? fmt::format("  {}\n", last)
                                            : fmt::format("  {} = {}\n", name(instruction), last);
      }
    }
    return std::move(text_);
  }

 private:
  /// An operand of a call, with its type apart.
  struct Argument {
    std::string type;
    std::string value;
  };

  void printSlots() {
    for (const Value* slot : function_.slots()) {
      text_ += fmt::format("  {} = alloca [{} x i8], align {}\n", name(slot), slot->slotBytes(), slot->alignment);
    }
  }

  static std::string name(const Value* value) {
    if (value->is(Op::Const) || value->is(Op::WideConst)) return constantText(*value);
    if (value->is(Op::Symbol)) return symbolName(*value->symbol);
    return value->is(Op::Param) ? fmt::format("%a{}", value->position()) : fmt::format("%v{}", value->id);
  }
  static std::string typed(const Value* value) { return typeName(value->type) + ' ' + name(value); }
  static Argument argument(const Value* value) { return {typeName(value->type), name(value)}; }

  /// Adds an instruction for a value on the way, and returns its name.
  std::string step(const std::string& instruction) {
    text_ += fmt::format("  %t{} = {}\n", steps_, instruction);
    return fmt::format("%t{}", steps_++);
  }

  std::string intrinsic(const std::string& intrinsicName, Type result, const std::vector<Argument>& arguments) {
    std::string types;
    std::string values;
    for (const auto& [type, value] : arguments) {
      types += fmt::format("{}{}", types.empty() ? "" : ", ", type);
      values += fmt::format("{}{} {}", values.empty() ? "" : ", ", type, value);
    }
    intrinsics_[intrinsicName] = fmt::format("declare {} @llvm.{}({})", typeName(result), intrinsicName, types);
    return fmt::format("call {} @llvm.{}({})", typeName(result), intrinsicName, values);
  }

  /// Where sinter gives some value, LLVM gives poison, which would spread.
  std::string frozen(const Value& instruction, const std::string& computation) {
    return fmt::format("freeze {} {}", typeName(instruction.type), step(computation));
  }

  static std::string conditionType(Type type) { return type.isVector() ? fmt::format("<{} x i1>", type.lanes) : "i1"; }

  std::string translate(const Value& instruction) {
    Op op = instruction.op;
    if (!intrinsicFor(op).empty() || isBinary(op) || isUnary(op)) return arithmetic(instruction);
    if (hasAccess(op)) return access(instruction);
    if (isTerminator(op)) return terminator(instruction);
    if (isConversion(op)) {
      std::string text =
          fmt::format("{} {} to {}", nameOf(op), typed(instruction.operand(0)), typeName(instruction.type));
      return op == Op::FpToSi || op == Op::FpToUi ? frozen(instruction, text) : text;
    }
    switch (op) {
      case Op::ICmp:
      case Op::FCmp: return compare(instruction);
      case Op::Select: return select(instruction);
      case Op::Phi: return phi(instruction);
      case Op::Address: return address(instruction);
      case Op::Call: return call(instruction);
      case Op::Assembly: return assembly(instruction);
      case Op::Result: return result(*instruction.operand(0), instruction.resultIndex());
      default:
        return infoOf(op).result == TypeRule::Vector || isOnVector(instruction) ? vector(instruction)
                                                                                : special(instruction);
    }
  }

  static bool isOnVector(const Value& instruction) {
    return instruction.type.isVector() ||
           std::ranges::any_of(instruction.operandUses(), [](const Use& use) { return use.value->type.isVector(); });
  }

  std::string arithmetic(const Value& instruction) {
    Op op = instruction.op;
    Type type = instruction.type;
    if (std::string_view called = intrinsicFor(op); !called.empty()) {
      std::vector<Argument> arguments;
      for (const Value* operand : instruction.operands()) arguments.push_back(argument(operand));
      bool asksAboutPoison = op == Op::Abs || op == Op::CountLeadingZeros || op == Op::CountTrailingZeros;
      if (asksAboutPoison) arguments.push_back({"i1", "false"});
      return intrinsic(fmt::format("{}.{}", called, suffixOf(type)), type, arguments);
    }
    if (op == Op::FNeg) return "fneg " + typed(instruction.operand(0));
    if (isUnary(op)) refuse(instruction);
    if (op == Op::SMulHigh || op == Op::UMulHigh) return highProduct(instruction);
    const Value* right = instruction.operand(1);
    std::string text = fmt::format("{} {}, {}", nameOf(op), typed(instruction.operand(0)), name(right));
    bool mayBeTooFar = isShift(op) && !(right->isConstant() && right->bits() >= 0 && right->bits() < type.bits());
    return mayBeTooFar ? frozen(instruction, text) : text;
  }

  std::string highProduct(const Value& instruction) {
    Type type = instruction.type;
    std::string element = fmt::format("i{}", 2 * type.bits());
    std::string wide = type.isVector() ? fmt::format("<{} x {}>", type.lanes, element) : element;
    std::string_view extend = instruction.is(Op::SMulHigh) ? "sext" : "zext";
    std::string left = step(fmt::format("{} {} to {}", extend, typed(instruction.operand(0)), wide));
    std::string right = step(fmt::format("{} {} to {}", extend, typed(instruction.operand(1)), wide));
    std::string product = step(fmt::format("mul {} {}, {}", wide, left, right));
    std::string count =
        type.isVector() ? fmt::format("splat ({} {})", element, type.bits()) : std::to_string(type.bits());
    return fmt::format("trunc {} {} to {}", wide, step(fmt::format("lshr {} {}, {}", wide, product, count)),
                       typeName(type));
  }

  std::string compare(const Value& instruction) {
    std::string text = fmt::format("{} {} {}, {}", nameOf(instruction.op), predicateName(instruction),
                                   typed(instruction.operand(0)), name(instruction.operand(1)));
    if (!instruction.type.isVector()) return text;
    return fmt::format("sext {} {} to {}", conditionType(instruction.type), step(text), typeName(instruction.type));
  }

  std::string select(const Value& instruction) {
    const Value* test = instruction.operand(0);
    std::string condition =
        test->type.isVector() ? step(fmt::format("icmp slt {}, zeroinitializer", typed(test))) : name(test);
    return fmt::format("select {} {}, {}, {}", conditionType(test->type), condition, typed(instruction.operand(1)),
                       typed(instruction.operand(2)));
  }

  /// LLVM wants an entry for each edge, even for several from one block.
  std::string phi(const Value& instruction) {
    std::string list;
    for (unsigned index = 0; index < instruction.operandCount(); ++index) {
      const Block* from = instruction.incomingBlock(index);
      for (auto edges = std::ranges::count(from->successors(), instruction.block); edges > 0; --edges) {
        list += fmt::format("{}[ {}, %b{} ]", list.empty() ? "" : ", ", name(instruction.operand(index)), from->id);
      }
    }
    return fmt::format("phi {} {}", typeName(instruction.type), list);
  }

  std::string address(const Value& instruction) {
    std::string text;
    auto add = [&](const std::string& unit, const std::string& index) {
      text = fmt::format("getelementptr {}, ptr {}, {}", unit, text.empty() ? name(instruction.operand(0)) : step(text),
                         index);
    };
    for (unsigned at = 0; at < instruction.indexCount(); ++at) {
      const Value* index = instruction.index(at);
      int64_t stride = instruction.dimension(at).stride;
      if (stride >= 0) {
        add(fmt::format("[{} x i8]", stride), typed(index));
        continue;
      }
      std::string wide = index->type == i64 ? name(index) : step(fmt::format("sext {} to i64", typed(index)));
      add("i8", "i64 " + step(fmt::format("mul i64 {}, {}", wide, stride)));
    }
    if (instruction.offset() != 0 || text.empty()) add("i8", fmt::format("i64 {}", instruction.offset()));
    return text;
  }

  std::string access(const Value& instruction) {
    const Access& how = instruction.access;
    std::string_view order = orderingName(how.ordering);
    if (instruction.is(Op::Fence)) {
      return how.ordering == Ordering::Relaxed ? "fence syncscope(\"singlethread\") seq_cst"
                                               : fmt::format("fence {}", order);
    }
    std::string pointer = typed(instruction.operand(0));
    std::string manner = fmt::format("{}{}", how.isAtomic() ? "atomic " : "", how.isVolatile ? "volatile " : "");
    auto ending = [&](Type type) {
      return how.isAtomic() ? fmt::format(" {}, align {}", order, type.bytes())
                            : fmt::format(", align {}", how.alignment);
    };
    if (instruction.is(Op::Load)) {
      return fmt::format("load {}{}, {}{}", manner, typeName(instruction.type), pointer, ending(instruction.type));
    }
    const Value* second = instruction.operand(1);
    if (instruction.is(Op::Store)) {
      return fmt::format("store {}{}, {}{}", manner, typed(second), pointer, ending(second->type));
    }
    if (instruction.is(Op::AtomicRmw)) {
      constexpr std::array<std::string_view, 7> names = {"xchg", "add", "sub", "and", "or", "xor", "nand"};
      return fmt::format("atomicrmw {} {}, {} {}", names[static_cast<size_t>(instruction.atomicOperation())], pointer,
                         typed(second), order);
    }
    if (instruction.is(Op::CompareExchange)) {
      Ordering failure = how.ordering == Ordering::Release ? Ordering::Relaxed : how.ordering;
      std::string both =
          step(fmt::format("cmpxchg {}, {}, {} {} {}", pointer, typed(second), typed(instruction.operand(2)), order,
                           orderingName(failure == Ordering::AcquireRelease ? Ordering::Acquire : failure)));
      return fmt::format("extractvalue {{ {}, i1 }} {}, 0", typeName(instruction.type), both);
    }
    bool isFill = instruction.is(Op::Fill);
    Argument source = isFill ? Argument{"i8", step(fmt::format("trunc {} to i8", typed(second)))} : argument(second);
    return intrinsic(isFill ? "memset.p0.i64" : "memcpy.p0.p0.i64", voidType,
                     {argument(instruction.operand(0)),
                      source,
                      argument(instruction.operand(2)),
                      {"i1", how.isVolatile ? "true" : "false"}});
  }

  /// Several results come back as one struct, or as one long vector, that has the name `%allN`.
  std::string withResults(const Value& producer, const std::string& text) {
    if (producer.resultTypes().size() <= 1) return text;
    text_ += fmt::format("  %all{} = {}\n", producer.id, text);
    return result(producer, 0);
  }

  std::string result(const Value& producer, unsigned index) {
    if (!producer.is(Op::LoadInterleaved)) {
      return fmt::format("extractvalue {} %all{}, {}", resultsName(producer.resultTypes()), producer.id, index);
    }
    std::string whole = longVector(producer.type, producer.fieldCount());
    return shuffle(fmt::format("{} %all{}, {} poison", whole, producer.id, whole), producer.type.lanes,
                   [&](unsigned lane) { return lane * producer.fieldCount() + index; });
  }

  std::string call(const Value& instruction) {
    const Signature& signature = *instruction.signature;
    std::string types;
    std::string values;
    const Function* callee = instruction.calledFunction();
    size_t fixed = callee ? callee->signature().parameters.size() : signature.parameters.size();
    for (unsigned index = 0; index < instruction.argumentCount(); ++index) {
      if (index < fixed) types += typeName(signature.parameters[index].type) + ", ";
      values += fmt::format("{}{} {}", index > 0 ? ", " : "", parameterName(signature.parameters[index]),
                            name(instruction.argument(index)));
    }
    std::string type = resultsName(signature.results) + (signature.isVariadic ? fmt::format(" ({}...)", types) : "");
    return withResults(instruction, fmt::format("call {} {}({})", type, name(instruction.operand(0)), values));
  }

  std::string assembly(const Value& instruction) {
    const InlineAssembly& record = *instruction.assembly;
    std::string values;
    unsigned next = 0;
    for (const AssemblyOperand& operand : record.operands) {
      if (operand.isResult()) continue;
      const Value* given = instruction.operand(next++);
      std::string value = operand.addend == 0
                              ? name(given)
                              : fmt::format("getelementptr (i8, {}, i64 {})", typed(given), operand.addend);
      values += fmt::format("{}{} {}{}", next > 1 ? ", " : "", typeName(given->type),
                            operand.kind == AssemblyOperand::Kind::Memory ? "elementtype(i8) " : "", value);
    }
    return withResults(instruction, fmt::format("call {} {}({})", resultsName(record.resultTypes()),
                                                assemblyCallee(record, function_.module.target), values));
  }

  std::string special(const Value& instruction) {
    Argument first = instruction.operandCount() > 0 ? argument(instruction.operand(0)) : Argument();
    auto number = [](int64_t value) { return Argument{"i32", std::to_string(value)}; };
    switch (instruction.op) {
      case Op::VaStart: return intrinsic("va_start.p0", voidType, {first});
      case Op::LifetimeStart: return intrinsic("lifetime.start.p0", voidType, {{"i64", "-1"}, first});
      case Op::LifetimeEnd: return intrinsic("lifetime.end.p0", voidType, {{"i64", "-1"}, first});
      case Op::StackAllocate: return fmt::format("alloca i8, i64 {}, align {}", first.value, instruction.alignment);
      case Op::StackSave: return intrinsic("stacksave.p0", ptr, {});
      case Op::StackRestore: return intrinsic("stackrestore.p0", voidType, {first});
      case Op::Trap: return intrinsic("trap", voidType, {});
      case Op::Prefetch:
      case Op::PrefetchForWrite:
        return intrinsic(
            "prefetch.p0", voidType,
            {first, number(instruction.is(Op::PrefetchForWrite)), number(instruction.locality()), number(1)});
      case Op::FrameAddress: return intrinsic("frameaddress.p0", ptr, {number(0)});
      case Op::ReturnAddress: return intrinsic("returnaddress", ptr, {number(0)});
      default: refuse(instruction);
    }
  }

  static std::string longVector(Type type, unsigned times) {
    return fmt::format("<{} x {}>", type.lanes * times, typeName(type.scalar()));
  }

  static std::string laneList(Type element, unsigned count, const std::function<unsigned(unsigned)>& valueOf) {
    std::string list;
    for (unsigned lane = 0; lane < count; ++lane) {
      list += fmt::format("{}{} {}", lane > 0 ? ", " : "", typeName(element), valueOf(lane));
    }
    return fmt::format("<{} x {}> <{}>", count, typeName(element), list);
  }

  static std::string shuffle(const std::string& operands, unsigned count,
                             const std::function<unsigned(unsigned)>& sourceOf) {
    return fmt::format("shufflevector {}, {}", operands, laneList(i32, count, sourceOf));
  }

  std::string vector(const Value& instruction) {
    Type type = instruction.type;
    const Value* first = instruction.operandCount() > 0 ? instruction.operand(0) : nullptr;
    std::string alone = fmt::format(", {} poison", typeName(type));
    switch (instruction.op) {
      case Op::Iota: return "freeze " + laneList(type.scalar(), type.lanes, std::identity());
      case Op::Splat: {
        std::string one = step(fmt::format("insertelement {} poison, {}, i32 0", typeName(type), typed(first)));
        return shuffle(typeName(type) + ' ' + one + alone, type.lanes, [](unsigned /*lane*/) { return 0U; });
      }
      case Op::Extract: return fmt::format("extractelement {}, i32 {}", typed(first), instruction.lane());
      case Op::Insert:
        return fmt::format("insertelement {}, {}, i32 {}", typed(first), typed(instruction.operand(1)),
                           instruction.lane());
      case Op::Reverse:
        return shuffle(typed(first) + alone, type.lanes, [&](unsigned lane) { return type.lanes - 1 - lane; });
      case Op::Reduce:
        return intrinsic(fmt::format("vector.reduce.{}.{}", nameOf(instruction.reduction), suffixOf(first->type)), type,
                         {argument(first)});
      case Op::Shuffle:
        return shuffle(typed(first) + alone, type.lanes, [&](unsigned lane) { return instruction.sourceOfLane(lane); });
      case Op::Unpack:
      case Op::UnpackUnsigned: return unpack(instruction);
      case Op::Pack: return pack(instruction);
      case Op::AnyLane: {
        std::string all = step(fmt::format("icmp ne {}, zeroinitializer", typed(first)));
        return fmt::format("zext i1 {} to i64", step(intrinsic(fmt::format("vector.reduce.or.v{}i1", first->type.lanes),
                                                               i1, {{conditionType(first->type), all}})));
      }
      case Op::LoadInterleaved:
        return withResults(
            instruction, fmt::format("load {}, {}, align 1", longVector(type, instruction.fieldCount()), typed(first)));
      case Op::StoreInterleaved: return storeInterleaved(instruction);
      default: refuse(instruction);
    }
  }

  std::string unpack(const Value& instruction) {
    Type from = instruction.operand(0)->type;
    Type to = instruction.type;
    std::string half = step(shuffle(fmt::format("{}, {} poison", typed(instruction.operand(0)), typeName(from)),
                                    to.lanes, [&](unsigned lane) { return instruction.half() * to.lanes + lane; }));
    std::string_view conversion = instruction.is(Op::Unpack) ? "sext" : "zext";
    if (to.isFloat()) conversion = from.isFloat() ? "fpext" : "sitofp";
    return fmt::format("{} {} {} to {}", conversion, typeName(from.withLanes(to.lanes)), half, typeName(to));
  }

  std::string pack(const Value& instruction) {
    Type from = instruction.operand(0)->type;
    Type to = instruction.type;
    std::string both =
        step(shuffle(typed(instruction.operand(0)) + ", " + typed(instruction.operand(1)), to.lanes, std::identity()));
    std::string_view conversion = "trunc";
    if (from.isFloat()) conversion = to.isFloat() ? "fptrunc" : "fptosi";
    return frozen(instruction, fmt::format("{} {} {} to {}", conversion, longVector(from, 2), both, typeName(to)));
  }

  /// Joins the fields in twos, of which the last may be padding, and then takes their lanes in turn.
  std::string storeInterleaved(const Value& instruction) {
    unsigned fields = instruction.operandCount() - 1;
    Type type = instruction.operand(1)->type;
    auto joined = [&](unsigned field) {
      auto part = [&](unsigned at) { return typed(instruction.operand(1 + std::min(at, fields - 1))); };
      return longVector(type, 2) + ' ' +
             step(shuffle(part(field) + ", " + part(field + 1), 2 * type.lanes, std::identity()));
    };
    std::string low = joined(0);
    std::string mixed = step(shuffle(low + ", " + joined(2), fields * type.lanes,
                                     [&](unsigned at) { return at % fields * type.lanes + at / fields; }));
    return fmt::format("store {} {}, {}, align 1", longVector(type, fields), mixed, typed(instruction.operand(0)));
  }

  std::string terminator(const Value& instruction) {
    auto label = [&](unsigned index) { return fmt::format("label %b{}", instruction.successor(index)->id); };
    switch (instruction.op) {
      case Op::Jump: return "br " + label(0);
      case Op::Branch: return fmt::format("br {}, {}, {}", typed(instruction.operand(0)), label(0), label(1));
      case Op::Return: return returnValues(instruction);
      case Op::Switch: {
        std::string text = fmt::format("switch {}, {} [\n", typed(instruction.operand(0)), label(0));
        for (unsigned index = 0; index < instruction.caseCount(); ++index) {
          text += fmt::format("    {} {}, {}\n", typeName(instruction.operand(0)->type), instruction.caseValue(index),
                              label(index + 1));
        }
        return text + "  ]";
      }
      default: return "unreachable";
    }
  }

  std::string returnValues(const Value& instruction) {
    if (instruction.operandCount() <= 1) {
      return instruction.operandCount() == 0 ? "ret void" : "ret " + typed(instruction.operand(0));
    }
    std::string type = resultsName(function_.signature().results);
    std::string all = "poison";
    for (unsigned index = 0; index < instruction.operandCount(); ++index) {
      all = step(fmt::format("insertvalue {} {}, {}, {}", type, all, typed(instruction.operand(index)), index));
    }
    return fmt::format("ret {} {}", type, all);
  }

  [[noreturn]] void refuse(const Value& instruction) const {
    throw support::UserError(
        fmt::format("LLVM IR cannot say the operation '{}' in '{}'", nameOf(instruction.op), function_.name));
  }

  const Function& function_;
  Intrinsics& intrinsics_;
  std::string text_;
  unsigned steps_ = 0;
};

}  // namespace

std::string printBody(const Function& function, Intrinsics& intrinsics) {
  return BodyPrinter(function, intrinsics).print();
}

}  // namespace ir::llvm
