#pragma once

#include <cstdint>

#include "backend/mir/register.h"

namespace backend {

class Block;

/// For MachineModule::symbol, MachineFunction::slots and MachineFunction::constants.
using SymbolId = uint32_t;
using SlotId = uint32_t;
using ConstantId = uint32_t;

/// A place whose address is settled later, by the frame pass or the linker.
struct Anchor {
  enum class Kind : uint8_t {
    None,
    Slot,
    Symbol,
    GotEntry,  ///< The word that holds the address of a symbol from another module.
    Constant,
  };

  Kind kind = Kind::None;
  uint32_t id = 0;

  static Anchor slot(SlotId id) { return {Kind::Slot, id}; }
  static Anchor symbol(SymbolId id) { return {Kind::Symbol, id}; }
  static Anchor gotEntry(SymbolId id) { return {Kind::GotEntry, id}; }
  static Anchor constant(ConstantId id) { return {Kind::Constant, id}; }

  explicit operator bool() const { return kind != Kind::None; }
  bool isSlot() const { return kind == Kind::Slot; }
  bool operator==(const Anchor&) const = default;
};

/// What is known of an access besides its address. Its size comes from the opcode: Instruction::accessBytes.
struct MemoryFacts {
  Anchor object;  ///< The slot, symbol or constant that it stays within, if known.
  bool isVolatile = false;
  bool isReadOnly = false;  ///< Nothing ever writes these bytes.
  bool isAligned = false;   ///< To its own size; only recorded for vectors.

  bool operator==(const MemoryFacts&) const = default;
};

/// anchor + base + extend(index) * scale + offset. Target::acceptsAddress says which combinations exist.
struct Address {
  enum class Extend : uint8_t { None, Signed, Unsigned };  ///< Of a 32-bit index.
  enum class Update : uint8_t { None, Before, After };     ///< When the offset is added to the base register itself.

  Reg base;
  Reg index;
  uint8_t scale = 1;
  Extend extend = Extend::None;
  Update update = Update::None;
  Anchor anchor;
  int64_t offset = 0;
  MemoryFacts facts;

  static Address at(Reg base, int64_t offset = 0) {
    Address address;
    address.base = base;
    address.offset = offset;
    return address;
  }
  static Address at(Anchor anchor, int64_t offset = 0) {
    Address address;
    address.anchor = anchor;
    address.offset = offset;
    address.facts.object = anchor;
    address.facts.isReadOnly = anchor.kind == Anchor::Kind::Constant || anchor.kind == Anchor::Kind::GotEntry;
    return address;
  }
  Address plus(int64_t distance) const {
    Address moved = *this;
    moved.offset += distance;
    return moved;
  }
  bool operator==(const Address&) const = default;
};

/// One operand of an instruction. A Memory operand only marks a position: the address is Instruction::address(),
/// and its registers are further operands at the end of the list, so one loop sees every register.
struct Operand {
  enum class Kind : uint8_t { Register, Immediate, Memory, Block, Symbol };

  Kind kind = Kind::Register;
  /// How much of the register is read or promised. A 32-bit instruction's result says 8 when later code relies on
  /// the cleared upper half.
  uint8_t bytes = 0;
  uint8_t part : 4 = 0;   ///< The first register accessed within a virtual tuple.
  uint8_t count : 4 = 1;  ///< How many consecutive registers are accessed.
  bool isDef : 1 = false;
  bool isEarly : 1 = false;      ///< Written before the inputs are read, so it overlaps none.
  bool isFixed : 1 = false;      ///< Set by the calling convention or the opcode, and never renamed.
  bool isUndefined : 1 = false;  ///< An input whose value does not matter, or the first write to part of a tuple.
  bool isBase : 1 = false;
  bool isIndex : 1 = false;
  Reg reg;
  union {
    int64_t value = 0;  ///< An immediate, sign-extended from the instruction's width; or a SymbolId.
    Block* block;
  };

  static Operand use(Reg reg, unsigned bytes, unsigned count = 1) {
    Operand operand;
    operand.reg = reg;
    operand.bytes = bytes;
    operand.count = count;
    return operand;
  }
  static Operand def(Reg reg, unsigned bytes, unsigned count = 1) {
    Operand operand = use(reg, bytes, count);
    operand.isDef = true;
    return operand;
  }
  static Operand immediate(int64_t value) {
    Operand operand;
    operand.kind = Kind::Immediate;
    operand.value = value;
    return operand;
  }
  static Operand symbol(SymbolId id) {
    Operand operand = immediate(id);
    operand.kind = Kind::Symbol;
    return operand;
  }
  static Operand target(Block* block) {
    Operand operand;
    operand.kind = Kind::Block;
    operand.block = block;
    return operand;
  }

  bool isReg() const { return kind == Kind::Register; }
  bool isImmediate() const { return kind == Kind::Immediate; }
  bool isMemory() const { return kind == Kind::Memory; }
  bool isBlock() const { return kind == Kind::Block; }
  bool isUse() const { return isReg() && !isDef; }
  bool isVirtual() const { return reg.isVirtual(); }
  bool isPhysical() const { return reg.isPhysical(); }

  /// Of a physical operand: the units under the bytes that it names.
  UnitSet units() const { return UnitSet::of(reg, bytes, count); }
  /// Of a physical result: a narrow write destroys the rest of the register too.
  UnitSet writtenUnits() const { return UnitSet::whole(reg, count); }

  bool operator==(const Operand& other) const;
};

}  // namespace backend
