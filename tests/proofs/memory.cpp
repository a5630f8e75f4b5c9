#include "tests/proofs/memory.h"

namespace proofs {
namespace {

using z3::expr;

constexpr unsigned firstSymbol = 1 << 12;
constexpr int largestObject = 1 << 30;
constexpr int64_t largestTable = 2048;

expr cellOfTable(const ir::Variable& table, const expr& offset) {
  z3::context& context = offset.ctx();
  if (table.size > largestTable) throw Unsupported("it reads a large table");
  expr cell = context.bv_val(0, 9);
  for (const ir::DataChunk& chunk : table.data) {
    if (chunk.target) throw Unsupported("it reads a table of addresses");
    for (int i = 0; i < chunk.size(); ++i) {
      expr byte = context.bv_val(static_cast<unsigned char>(chunk.bytes[i]), 9);
      cell = choose(offset == static_cast<int>(chunk.offset + i), byte, cell);
    }
  }
  return cell;
}

}  // namespace

unsigned Objects::numberOf(const std::string& name) {
  return numbers_.try_emplace(name, firstSymbol + numbers_.size()).first->second;
}

Term Objects::start(unsigned number, bool isSlot) const {
  return {{context_.bv_val(uint64_t{number} << 32, 64)},
          Origin{context_.bv_val(number, 32), context_.bool_val(true), isSlot}};
}

Term Objects::addressOf(ir::Symbol& symbol) {
  if (symbol.aliasOf || symbol.mayBeNull()) throw Unsupported("it names an alias or a weak symbol");
  unsigned number = numberOf(symbol.name);
  const ir::Variable* variable = ir::asVariable(&symbol);
  int64_t size = variable ? variable->size : 0;
  known_.try_emplace(number,
                     Object{variable && size == 0 ? largestObject : size, variable, variable && variable->isUnshared});
  return start(number, false);
}

Term Objects::createSlot(int64_t bytes) {
  if (++slotCount_ == firstSymbol) throw Unsupported("it has too many locals");
  known_[slotCount_] = {bytes};
  return start(slotCount_, true);
}

Term Objects::createRestricted(const std::string& parameter) {
  unsigned number = numberOf(parameter);
  known_[number] = {largestObject, nullptr, true};
  Term pointer = start(number, false);
  pointer.lanes = {z3::concat(pointer.origin->object, context_.bv_const(parameter.c_str(), 32))};
  return pointer;
}

Term Objects::pointerFrom(const expr& bits) const {
  return {{bits}, Origin{objectOf(bits).simplify(), context_.bool_val(true)}};
}

expr Objects::isSlot(const expr& object) const {
  return (object != 0 && z3::ult(object, firstSymbol)).simplify();
}

expr Objects::isUnnamed(const expr& object) const {
  return z3::uge(object, static_cast<int>(firstSymbol + numbers_.size()));
}

expr Objects::isShared(const expr& object) const {
  expr result = !isSlot(object);
  for (const auto& [number, known] : known_) {
    if (known.isUnshared) result = result && object != static_cast<int>(number);
  }
  return result.simplify();
}

expr Objects::canAccess(const Term& pointer, const expr& bytes, bool isWrite) const {
  const expr& object = pointer.origin->object;
  expr size = choose(object == 0, context_.bv_val(0, 64), context_.bv_val(largestObject, 64));
  for (const auto& [number, known] : known_) {
    bool isOpen = !isWrite || !known.variable || !known.variable->isConstant;
    size = choose(object == static_cast<int>(number), context_.bv_val(isOpen ? known.size : 0, 64), size);
  }
  expr offset = z3::zext(pointer.scalar().extract(31, 0), 32);
  expr fits = objectOf(pointer.scalar()) == object && z3::ule(bytes, size) && z3::ule(offset, size - bytes);
  return bytes == 0 || (fits && pointer.origin->keepsExtents);
}

const ir::Variable* Objects::constantNumbered(const expr& object) const {
  auto found = object.is_numeral() ? known_.find(object.get_numeral_uint()) : known_.end();
  const ir::Variable* variable = found == known_.end() ? nullptr : found->second.variable;
  return variable && variable->isConstant && variable->hasFinalDefinition() ? variable : nullptr;
}

void Memory::write(const expr& runs, const Term& pointer, const expr& size, Cells cells) {
  layers_.emplace_back([=, cells = std::move(cells)](const expr& address, const expr& object, const expr& older) {
    // An access outside its pointer's object is undefined, so what it would find does not matter.
    if ((object == pointer.origin->object).simplify().is_false()) return older;
    expr offset = (address - pointer.scalar()).simplify();
    expr isHit = both(runs, z3::ult(offset, size).simplify());
    return isHit.is_false() ? older : choose(isHit, cells(offset), older);
  });
}

void Memory::scramble(const expr& runs, const Cells& isChanged, const expr& cause) {
  layers_.emplace_back([=](const expr& address, const expr& object, const expr& older) {
    return choose(both(runs, isChanged(object).simplify()), z3::zext(unknown("written", {cause, address}, 8), 1),
                  older);
  });
}

Memory::Cells Memory::read(const Term& pointer) const {
  return [this, pointer, count = layers_.size()](const expr& offset) {
    expr address = (pointer.scalar() + offset).simplify();
    const expr& object = pointer.origin->object;
    if (const ir::Variable* table = objects_.constantNumbered(object)) {
      return cellOfTable(*table, address.extract(31, 0));
    }
    expr cell = firstCell(address, object);
    for (size_t i = 0; i < count; ++i) cell = layers_[i](address, object, cell);
    return cell;
  };
}

expr Memory::firstCell(const expr& address, const expr& object) const {
  return choose(objects_.isSlot(object), unspecifiedCell(address), z3::zext(unknown("memory", {address}, 8), 1));
}

expr unspecifiedCell(const expr& address) {
  return z3::concat(address.ctx().bv_val(1, 1), unknown("left-over", {address}, 8));
}

}  // namespace proofs
