// The first contents of variables, and read-only data.

#include "frontend/ast/limits.h"
#include "frontend/constants/constants.h"
#include "frontend/irgen/module_generator.h"

namespace frontend {
namespace {

/// A run of zeros shorter than this is cheaper to spell out than to start a new chunk after.
constexpr int64_t shortestGap = 32;

/// Values come in order, but a bit-field may share its first byte with the one before.
void addBits(std::vector<ir::DataChunk>& data, const InitialValue& value, Bits bits) {
  uint64_t width = value.endBit() - value.firstBit();
  auto rest = static_cast<UnsignedBits>(bits);
  if (width < 8 * sizeof rest) rest &= (UnsignedBits{1} << width) - 1;
  if (rest == 0) return;
  auto start = static_cast<int64_t>(value.firstBit() / 8);
  bool continues =
      !data.empty() && !data.back().target && start - data.back().offset - data.back().size() < shortestGap;
  if (!continues) data.emplace_back().offset = start;
  std::string& bytes = data.back().bytes;
  bytes.resize(value.end() - data.back().offset);
  unsigned shift = value.firstBit() % 8;
  for (size_t at = start - data.back().offset; rest != 0; ++at) {
    bytes[at] = static_cast<char>(bytes[at] | static_cast<char>(rest << shift));
    rest >>= 8 - shift;
    shift = 0;
  }
}

}  // namespace

void ModuleGenerator::fillData(ir::Variable& variable, std::span<const InitialValue> values, bool withAddresses) {
  for (const InitialValue& value : values) {
    if (!value.expr) addBits(variable.data, value, value.bits);
    if (!value.expr || !withAddresses) continue;
    ConstantAddress address = constantAddress(*value.expr).value();
    if (!address.symbol) {
      addBits(variable.data, value, address.offset);
      continue;
    }
    ir::Symbol* target = symbolFor(*address.symbol);
    if (describer) describer->noteShared(target);
    variable.data.push_back({static_cast<int64_t>(value.offset), {}, target, address.offset});
  }
}

ir::Variable* ModuleGenerator::constantImage(std::span<const InitialValue> values, uint64_t size, unsigned alignment) {
  ir::Variable* image = module_->createVariable(ownedName("initial"), static_cast<int64_t>(size), alignment);
  image->linkage = ir::Linkage::Internal;
  image->isConstant = true;
  fillData(*image, values, false);
  return image;
}

ir::Variable* ModuleGenerator::staticTemporary(int64_t size) {
  constexpr unsigned cacheLine = 64;
  if (staticBytes_ + size + cacheLine > limits::objectBytes) return nullptr;
  staticBytes_ += size + cacheLine;
  ir::Variable* room = module_->createVariable(ownedName("temporary"), size, cacheLine);
  room->linkage = ir::Linkage::Internal;
  return room;
}

ir::Variable* ModuleGenerator::stringConstant(std::string_view text, uint64_t elementBytes) {
  std::string bytes = std::string(text).append(elementBytes, '\0');
  ir::Variable*& string = strings_[bytes];
  if (!string) {
    string = module_->createVariable(ownedName("string"), std::ssize(bytes), 1);
    string->linkage = ir::Linkage::Internal;
    string->isConstant = true;
    string->data.push_back({0, bytes});
  }
  string->alignment = std::max<unsigned>(string->alignment, elementBytes);
  return string;
}

}  // namespace frontend
