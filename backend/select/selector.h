#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/mir/builder.h"
#include "backend/mir/target.h"
#include "backend/select/opcode_families.h"
#include "midend/ir/function.h"
#include "support/graph/cycles.h"

namespace ir {
struct DebugValue;
struct InlineAssembly;
}  // namespace ir

namespace backend {

/// Instruction selection: turns one IR function into machine IR in SSA form.
///
/// It walks the blocks in order and gives each value a virtual register. A pattern such as multiply-add reads the
/// operands of its operand directly, and whatever is left unused is swept away at the end. Constants and addresses of
/// symbols are built afresh at each use, for later passes to share and hoist.
///
/// This class does all that is alike on every target, with the common opcodes. A target derives from it for the rest.
/// An integer narrower than 32 bits has unspecified upper bits in its register, except that an i1 is 0 or 1.
class Selector {
 public:
  Selector(const ir::Function& source, MachineFunction& function, bool optimise);
  Selector(const Selector&) = delete;
  Selector& operator=(const Selector&) = delete;
  virtual ~Selector() = default;

  void run();

 protected:
  using Value = ir::Value;

  /// Where a variadic function keeps its unnamed arguments.
  struct VariadicArea {
    static constexpr unsigned vectorStride = 16;

    SlotId registers = 0;  ///< Room for every general argument register, then for every vector one.
    SlotId stack = 0;      ///< The first unnamed argument on the stack.
    unsigned namedGeneral = 0;
    unsigned namedVector = 0;
  };

  struct Subscript {
    const Value* value;
    bool isNonNegative;
  };

  /// An operand of inline assembly, once it has its place.
  struct AsmOperand {
    enum class Kind : uint8_t { Register, X87, Memory, Integer, Symbol };

    Kind kind = Kind::Register;
    Reg reg;  ///< Physical. For memory, it holds the address.
    unsigned bytes = 0;
    int64_t integer = 0;  ///< For the x87, how far below the top of its stack.
    std::string symbol;   ///< With its addend.
  };

  struct Compared {
    Shape shape;
    Reg left;
    Operand right;  ///< A register or an immediate.
  };

  // What a target supplies.

  /// Tries the target's patterns on a scalar computation; none leaves it to the common code. It must cover divisions,
  /// high multiplies, shifts by a register, FNeg, FAbs, unsigned conversions and the selection of floats.
  virtual Reg selectScalar(const Value& value) = 0;
  /// Returns whether it found a better way to do a store.
  virtual bool selectStore(const Value& /*store*/) { return false; }
  /// Emits a comparison, and returns the condition under which the i1 is true: for setIf, selectIf or branchIf.
  virtual Condition setFlags(const Value* condition);
  virtual Condition compareFloats(const Value& compare) = 0;
  virtual Instruction* emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse);
  virtual Reg multiply(Shape shape, Reg value, int64_t factor) = 0;
  /// The address's base plus its scaled index.
  virtual Reg addIndex(const Address& address) = 0;
  /// Adds index * stride to an address that has a base or a slot, and no index yet.
  virtual void addProduct(Address& address, Subscript subscript, int64_t stride) = 0;
  /// Whether accesses to one symbol should share its address in a register, even where they could name it.
  virtual bool sharesSymbols() const { return false; }
  /// Rewrites an address with a symbol that an access of `bytes` cannot take as it is, or should not yet.
  virtual void reachSymbol(Address& address, unsigned /*bytes*/) { anchorToBase(address, true); }
  /// The part of a large offset that an access keeps, so that its neighbours can share the rest.
  virtual int64_t nearPartOf(int64_t offset) const { return offset < 0 ? 0 : offset % 4096; }
  virtual void fillVaList(const Address& list, const VariadicArea& area) = 0;
  /// The stack protector's secret.
  virtual Reg loadStackGuard();
  /// An operand of inline assembly as the assembler spells it. `modifier` is 0 if there is none.
  virtual std::string spell(const AsmOperand& operand, char modifier) const = 0;
  /// Whether `{a|b}` in a template offers a choice of syntax.
  virtual bool hasAsmDialects() const { return false; }

  // What only a target with vectors supplies (vectors.cpp has the defaults, which nothing calls).

  /// A vector operation that TargetFacts allows, or a Select. None if the target cannot do it.
  virtual Reg selectVector(const Value& value);
  /// These serve lanes of 32 and 64 bits; `splat` serves all. Its scalar may be in either bank.
  virtual Reg splat(Shape shape, Reg scalar);
  virtual Reg extract(ir::Type vectorType, Reg vector, unsigned lane);
  virtual Reg insert(Shape shape, Reg vector, Reg scalar, unsigned lane);
  virtual Reg reduce(ir::Op combining, ir::Type type, Reg vector);
  virtual void selectLoadInterleaved(const Value& load);
  virtual void selectStoreInterleaved(const Value& store);

  // What only a target with f80 supplies (wide_floats.cpp has the defaults, which refuse).

  virtual Reg selectX87(const Value& value);
  virtual Condition compareX87(const Value& compare);
  /// A function's f80 results travel on the x87's stack, the first on top.
  virtual void pushX87(const Value* value);
  virtual Reg popX87(ir::Type type);

  // Values (selector.cpp).

  static RegClass classOf(ir::Type type);
  static Shape shapeOf(ir::Type type);
  /// The bits of a constant as a register holds them.
  static int64_t bitsOf(const Value* constant) {
    return constant->type == ir::i1 ? constant->bits() & 1 : constant->bits();
  }
  Reg reg(const Value* value);
  Reg constant(Shape shape, int64_t bits) { return builder.compute(op::Imm, shape, {bits}); }
  Reg constant(ir::Type type, int64_t bits);
  /// An immediate if `opcode` takes it, otherwise a register.
  Input immediateOrReg(Opcode opcode, Shape shape, int64_t bits);
  Input immediateOrReg(Opcode opcode, Shape shape, const Value* value);
  /// Whether `value` is an `op` that a pattern here may redo: not one that was placed outside this loop.
  bool matches(const Value* value, ir::Op op) const { return value->is(op) && isNear(value, *block_); }
  /// Likewise, and nothing else needs its result.
  bool absorbs(const Value* value, ir::Op op) const { return matches(value, op) && value->hasOneUse(); }
  /// Whether `value` is `x ^ -1`.
  static bool isComplement(const Value* value) { return value->is(ir::Op::Xor) && value->operand(1)->isConstant(-1); }
  /// Whether `value` is computed nearby, and only for this user, whatever its operation.
  bool absorbs(const Value* value) const { return absorbs(value, value->op); }
  bool isInLoop() const { return cycles_ && cycles_->depth(block_->id) > 0; }
  void bind(const Value& value, Reg reg);

  // Scalar arithmetic (arithmetic.cpp).

  /// An integer in a register of at least 32 bits, extended to fill it.
  Reg extended(const Value* value, bool isSigned);
  /// Whether an i8 or i16 is in its register with its sign extended already.
  bool isSignExtended(const Value* value) const { return selected_[value->id].upper == Upper::Signs; }
  /// An integer extended to 64 bits.
  Reg widened(const Value* value, bool isSigned);
  Reg binary(Opcode opcode, Shape shape, Reg left, int64_t right) {
    return builder.compute(opcode, shape, {left, immediateOrReg(opcode, shape, right)});
  }
  Reg lowHalf(Reg wide) { return builder.compute(op::Copy, 4, {wide}); }
  /// Between the banks.
  Reg bitcast(Reg value, unsigned bytes);
  Reg inBank(Reg value, Bank bank) {
    return function.bankOf(value) == bank ? value : bitcast(value, function.classOf(value).bytes);
  }
  /// The count of a shift by a constant that is in range, or 0.
  static unsigned constantShift(const Value& shift);
  /// What a shift shifts, extended if bits from above would come into view.
  Reg shiftedInput(const Value& shift);
  /// Whether a shift of 32 bits by a constant goes on from a high multiply, whose own last shift can take it in.
  bool continuesMulHigh(const Value& shift) const;
  /// The count of a shift by a register, without a mask that the machine applies anyway.
  const Value* shiftCount(const Value& shift) const;
  /// The unsigned minimum of x and x + K, as modular reduction uses it: the sum if the addition carries, else x.
  /// `add` sets the flags, and `carried` is its condition for a carry. None if the value has another shape.
  Reg selectWrappedMinimum(const Value& minimum, Opcode add, Condition carried);
  struct LowBits {
    const Value* value;
    const Value* count;
  };
  /// Recognises `x & (1 << n) - 1`, and `x & ~(-1 << n)`.
  std::optional<LowBits> lowBitsOf(const Value& masking) const;

  struct Rotation {
    const Value* value;
    unsigned rightBy;
  };
  /// Recognises `x << 5 | x >> 27`.
  std::optional<Rotation> rotationOf(const Value& value) const;
  struct VariableRotation {
    const Value* value;
    const Value* count;
    bool isLeft;
  };
  /// Recognises `x << n | x >> 32 - n`, and the same with `-n & 31`.
  std::optional<VariableRotation> variableRotationOf(const Value& value) const;

  // Conditions (branches.cpp).

  /// An integer comparison with any constant on the right, and against zero where that means the same.
  struct Comparison {
    Condition condition;
    const Value* left;
    const Value* right;  ///< Null for zero.
  };
  static Condition conditionFor(ir::Predicate predicate);
  static Comparison comparisonOf(const Value& compare);
  Condition compareIntegers(const Comparison& comparison);
  /// The three functions below test the latest comparison. That is in the flags, if the target has any; otherwise
  /// `compare` only remembers its operands, and they compare them.
  void compare(Shape shape, Reg left, const Input& right);
  virtual Reg setIf(Condition condition);
  virtual Reg selectIf(Condition condition, Shape shape, Reg ifTrue, Reg ifFalse);
  virtual Instruction* branchIf(Condition condition, Block* ifTrue, Block* ifFalse);
  Reg comparedRight() {
    return compared.right.isReg() ? compared.right.reg : constant(compared.shape, compared.right.value);
  }
  /// Whether a test of this i1 makes its comparison here, rather than reading its register.
  bool isRedone(const Value* condition) const {
    if (!isCompare(condition->op)) return false;
    return !selected_[condition->id].reg || (condition->block == block_ && !involvesWideFloat(*condition));
  }
  /// Looks through `xor true`, and toggles `isInverted` for each.
  const Value* withoutNots(const Value* condition, bool& isInverted) const;

  // Addresses (addresses.cpp) and accesses (memory.cpp).

  /// Not yet legal for any particular access.
  Address addressOf(const Value* pointer);
  /// Emits whatever `opcode` needs to reach the address.
  Address legalised(Address address, Opcode opcode, unsigned bytes);
  Reg addressInRegister(Address address);
  void anchorToBase(Address& address, bool withOffset);
  void setIndex(Address& address, Subscript subscript, unsigned scale);
  void store(const Address& address, Shape shape, const Input& value) {
    builder.emit(op::Store, shape, {legalised(address, op::Store, shape.bytes), value});
  }

  /// Whether `value` is a plain load of memory that is unchanged until `user`, which may therefore read it itself.
  static bool isUnchangedLoad(const Value* value, const Value& user);

  /// A new slot that nothing else uses.
  Address scratchSlot(uint64_t bytes);
  static std::string bytesOf(ir::WideBits bits);

  /// The results of a LoadInterleaved, a Call or an Assembly, by number; null for a later one that nothing reads.
  static std::vector<const Value*> resultsOf(const Value& producer);

  MachineFunction& function;
  const Target& target;
  Builder builder;
  const bool optimise;
  Compared compared;  ///< Only without flags.

  const ir::Function& source() const { return source_; }
  /// The instruction that is being selected.
  const Value& current() const { return *current_; }

 private:
  /// What the bits of a register hold above those of its value.
  enum class Upper : uint8_t { Unknown, Zeros, Signs };

  struct Selected {
    Reg reg;
    Reg high;                       ///< Of a pair.
    Reg signExtended;               ///< To 64 bits, where that came for free.
    Upper upper = Upper::Unknown;   ///< Of an i8 or i16, up to 32 bits.
    bool clearsUpperHalf = false;   ///< Of the 64-bit register.
    uint32_t address = UINT32_MAX;  ///< Index into addresses_, if each user is to take the address apart.
  };

  /// What one register holds: a value, or half of an f128 on a target that has no register for the whole.
  struct Part {
    const Value* value;
    bool isHigh = false;
  };

  struct PhiInput {
    Instruction* phi;
    Part value;
    Reg reg;
  };

  struct Case {
    int64_t value;
    Block* to;
  };

  /// A register, or else an offset among the stack arguments.
  struct ArgumentPlace {
    Reg reg;
    int64_t offset = 0;
  };
  struct ArgumentPlan {
    std::vector<ArgumentPlace> places;
    int64_t stackBytes = 0;
    uint32_t alignment = FrameLayout::alignment;  ///< What the stack pointer needs at the call.
    unsigned generalCount = 0;
    unsigned vectorCount = 0;
  };

  // selector.cpp
  void createBlocksAndPhis();
  void selectBlock(const ir::Block& block);
  void selectInstruction(const Value& value);
  void connectPhis(std::vector<PhiInput>& inputs, size_t firstBlock);
  bool isNear(const Value* value, const ir::Block& user) const;
  Block* blockFor(const ir::Block* block) const { return blocks_[block->id]; }
  void continueIn(Block* block);

  // arithmetic.cpp
  Reg selectComputation(const Value& value);
  Reg selectCommon(const Value& value);
  Reg selectBinary(const Value& value, Opcode opcode);
  Reg selectShift(const Value& value);
  Reg selectMinMax(const Value& value);
  Reg selectConversion(const Value& value);
  Reg selectNarrowMulHigh(const Value& value);

  // branches.cpp
  bool isOnlyTested(const Value& compare) const;
  void selectBranch(const Value& branch);
  unsigned estimateTakenPercent(const Value& branch) const;
  static double oddsFromComparison(const Value& condition);
  double weightOfSuccessor(const ir::Block* to) const;

  // switches.cpp
  void selectSwitch(const Value& value);
  void emitCases(Reg value, Shape shape, std::span<const Case> cases, Block* otherwise);
  void emitJumpTable(Reg value, Shape shape, std::span<const Case> cases, Block* otherwise);

  // addresses.cpp
  void selectAddress(const Value& value);
  void addSubscript(Address& address, const Value& value, unsigned position);
  bool offsetSuitsBase(const Value& address, unsigned position) const;
  bool isTakenApartByUsers(const Value& value, const Address& address) const;
  MemoryFacts factsOf(const Value* pointer);
  void collapseIndex(Address& address);

  // symbols.cpp
  Address symbolAddress(const Value& leaf);
  Reg threadLocalAddress(const Value& leaf);

  // stack.cpp
  void planStack();
  void createSlots();
  Address slotAddress(const Value& slot);
  Reg roundedUp(Reg address, uint32_t alignment);
  Reg getStack();
  void setStack(Reg address);
  void growStack(Reg bytes);
  Reg selectStackAllocate(const Value& value);
  bool needsStackGuard() const;
  void placeStackGuard();
  void checkStackGuard();

  // atomics.cpp
  void selectAtomicLoad(const Value& load);
  void selectAtomicStore(const Value& store);
  void selectAtomicUpdate(const Value& update);
  void selectFence(const Value& fence);
  void bindAtomicResult(const Value& value, Reg wide);

  // intrinsics.cpp
  Reg selectBitCount(const Value& value);
  Reg countOnes(Shape shape, Reg value);
  Reg selectByteSwap(const Value& value);
  Reg selectFloatFunction(const Value& value);
  void selectPrefetch(const Value& prefetch);

  // inline_asm.cpp
  class AsmSelector;
  void selectAssembly(const Value& value);

  // wide_floats.cpp
  static bool involvesWideFloat(const Value& value);
  Reg selectWideFloat(const Value& value);
  Reg selectWideChoice(const Value& select);
  Reg changeQuadSign(const Value& value);
  Condition compareWideFloats(const Value& compare);

  // memory.cpp
  void selectLoad(const Value& load);
  void loadNeighbourToo(const Value& load, const Address& address);
  void selectSignExtendingLoad(const Value& load, const Address& address, unsigned toBytes);
  void selectPlainStore(const Value& store);
  void selectFill(const Value& fill);
  void selectCopy(const Value& copy);
  void copyBytes(const Address& to, const Address& from, int64_t size);

  // pairs.cpp
  bool isPair(ir::Type type) const { return type == ir::f128 && target.widestRegister(Bank::Vector) < type.bytes(); }
  ir::Type typeOf(Part part) const { return isPair(part.value->type) ? ir::i64 : part.value->type; }
  void addParts(std::vector<Part>& parts, const Value* value) const;
  ir::Signature inParts(const ir::Signature& signature) const;
  Reg reg(Part part);
  void bind(Part part, Reg reg);
  void selectPairLoad(const Value& load);
  void selectPairStore(const Value& store);
  Reg selectPairOperation(const Value& value);

  // vectors.cpp
  void checkSelectable(const Value& value) const;
  Reg selectVectorOperation(const Value& value);
  Reg selectNarrowLanes(const Value& value);

  // calls.cpp
  ArgumentPlan planArguments(const ir::Signature& signature) const;
  std::vector<Reg> resultRegisters(const ir::Signature& signature) const;
  void receiveParameters();
  void saveVariadicRegisters(const ArgumentPlan& plan);
  Reg copyFrom(Reg physical, RegClass regClass);
  void selectCall(const Value& call);
  std::vector<Reg> emitCall(Opcode opcode, const Input& callee, const ir::Signature& signature,
                            std::span<const Part> arguments, const std::vector<bool>& isWanted);
  std::vector<Operand> passArguments(const ir::Signature& signature, const ArgumentPlan& plan,
                                     std::span<const Part> arguments);
  std::vector<Reg> receiveResults(Instruction& call, const ir::Signature& signature, const std::vector<bool>& isWanted);
  void selectReturn(const Value& value);
  std::vector<Operand> moveToRegisters(std::span<const std::pair<Reg, Part>> moves);
  void callLibrary(const std::string& name, std::initializer_list<Reg> arguments);
  /// Passes the operands of `value`.
  Reg callLibrary(const std::string& name, const Value& value, ir::Type result);

  // debug_records.cpp
  void selectDebugRecords();
  ir::DebugValue selectDebugValue(const ir::DebugValue& value) const;

  const ir::Function& source_;
  const ir::Block* block_ = nullptr;
  const Value* current_ = nullptr;
  std::optional<support::CycleForest> cycles_;  ///< Only when optimising.
  std::vector<Selected> selected_;              ///< By value.
  std::vector<Address> addresses_;
  std::vector<SlotId> slots_;   ///< By value.
  std::vector<Block*> blocks_;  ///< By IR block: where it starts.
  std::vector<Block*> layout_;
  std::vector<std::vector<PhiInput>> phiInputs_;  ///< By the IR block that they come from.
  VariadicArea variadicArea_;
  std::optional<SlotId> guardSlot_;
  /// The thread-local addresses that this block has paid a call for, by value.
  std::map<uint32_t, Reg> threadLocals_;
};

}  // namespace backend
