#include "backend/debug/dwarf.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/emit/assembly_writer.h"

namespace backend::dwarf {
namespace {

constexpr std::string_view unitStart = ".Ldebug.info";
constexpr std::string_view endOfList = "\t.quad 0, 0\n";
constexpr unsigned addressBytes = 8;

// LEB128 holds seven bits in each byte.
constexpr unsigned digitBits = 7;
constexpr uint8_t digitMask = 0x7f;
constexpr uint8_t moreFollows = 0x80;
constexpr int64_t signBit = 0x40;

std::string bounds(std::string_view start, std::string_view end) {
  return fmt::format("\t.quad {}, {}\n", start, end);
}

std::string section(std::string_view name) {
  return fmt::format("\n\t.section .debug_{}, \"\", %progbits\n", name);
}

}  // namespace

std::string quoted(std::string_view name) {
  // A zero byte would end the string early, and make nonsense of what follows.
  std::string bytes(name);
  std::ranges::replace(bytes, '\0', '?');
  return assemblyString(bytes);
}

Expression& Expression::byte(uint8_t value) {
  text_ += isInBytes_ ? ", " : "\n\t.byte ";
  text_ += std::to_string(value);
  isInBytes_ = true;
  ++size_;
  return *this;
}

Expression& Expression::unsignedNumber(uint64_t value) {
  for (; value > digitMask; value >>= digitBits) byte((value & digitMask) | moreFollows);
  return byte(value);
}

Expression& Expression::signedNumber(int64_t value) {
  for (; value < -signBit || value >= signBit; value >>= digitBits) byte((value & digitMask) | moreFollows);
  return byte(value & digitMask);
}

Expression& Expression::littleEndian(int64_t bits, uint64_t bytes) {
  for (; bytes > 0; --bytes, bits >>= 8) byte(static_cast<uint8_t>(bits));
  return *this;
}

Expression& Expression::address(std::string_view operand) {
  text_ += fmt::format("\n\t.quad {}", operand);
  isInBytes_ = false;
  size_ += addressBytes;
  return *this;
}

enum class Entry::Form : uint8_t {
  Addr = 0x01,
  Data8 = 0x07,
  String = 0x08,
  Block = 0x09,
  Sdata = 0x0d,
  Udata = 0x0f,
  Ref4 = 0x13,
  SecOffset = 0x17,
  Exprloc = 0x18,
  FlagPresent = 0x19,
};

Entry& Entry::add(At name, Form form, std::string_view directive) {
  shape_.push_back(static_cast<uint8_t>(name));
  shape_.push_back(static_cast<uint8_t>(form));
  if (!directive.empty()) text_ += fmt::format("\t{}\n", directive);
  return *this;
}

Entry& Entry::flag(At name) {
  return add(name, Form::FlagPresent, "");
}

Entry& Entry::number(At name, uint64_t value) {
  return add(name, Form::Udata, fmt::format(".uleb128 {}", value));
}

Entry& Entry::signedNumber(At name, int64_t value) {
  return add(name, Form::Sdata, fmt::format(".sleb128 {}", value));
}

Entry& Entry::string(At name, std::string_view value) {
  return value.empty() ? *this : add(name, Form::String, ".asciz " + quoted(value));
}

Entry& Entry::address(At name, std::string_view operand) {
  return add(name, Form::Addr, fmt::format(".quad {}", operand));
}

Entry& Entry::length(At name, std::string_view operand) {
  return add(name, Form::Data8, fmt::format(".quad {}", operand));
}

Entry& Entry::reference(At name, std::string_view label) {
  return add(name, Form::Ref4, fmt::format(".long {}-{}", label, unitStart));
}

Entry& Entry::sectionOffset(At name, std::string_view label) {
  return add(name, Form::SecOffset, fmt::format(".long {}", label));
}

Entry& Entry::expression(At name, const Expression& value) {
  return add(name, Form::Exprloc, fmt::format(".uleb128 {}{}", value.size(), value.text()));
}

Entry& Entry::block(At name, const Expression& bytes) {
  return add(name, Form::Block, fmt::format(".uleb128 {}{}", bytes.size(), bytes.text()));
}

void Unit::label(std::string_view name) {
  entries_ += fmt::format("{}:\n", name);
}

void Unit::write(const Entry& entry, bool hasChildren) {
  auto [known, isNew] = codes_.try_emplace({entry.shape_, hasChildren}, codes_.size() + 1);
  if (isNew) {
    // Every tag, name and form is below 128, and so is its own LEB128. RISC-V's assembler takes no list of those.
    abbreviations_ += fmt::format("\t.uleb128 {}\n\t.byte {}, {}", known->second, entry.shape_[0], hasChildren ? 1 : 0);
    for (size_t index = 1; index < entry.shape_.size(); ++index) {
      abbreviations_ += fmt::format(", {}", entry.shape_[index]);
    }
    abbreviations_ += ", 0, 0\n";
  }
  entries_ += fmt::format("\t.uleb128 {}\n{}", known->second, entry.text_);
}

void Unit::close() {
  entries_ += "\t.byte 0\n";
}

std::string Unit::beginRanges() {
  std::string name = fmt::format(".Lranges.{}", ++listCount_);
  ranges_ += name + ":\n";
  return name;
}

void Unit::addRange(std::string_view start, std::string_view end) {
  ranges_ += bounds(start, end);
}

void Unit::endRanges() {
  ranges_ += endOfList;
}

void Unit::addCode(std::string_view start, std::string_view end) {
  code_ += bounds(start, end);
}

std::string Unit::beginLocations() {
  std::string name = fmt::format(".Llocations.{}", ++listCount_);
  locations_ += name + ":\n";
  return name;
}

void Unit::addLocation(std::string_view start, std::string_view end, const Expression& where) {
  locations_ += fmt::format("{}\t.short {}{}\n", bounds(start, end), where.size(), where.text());
}

void Unit::endLocations() {
  locations_ += endOfList;
}

/// The assembler fills .debug_line from the `.loc` directives.
std::string Unit::text() const {
  std::string header = fmt::format("{0}:\n\t.long {0}.end-{0}-4\n\t.short {1}\n\t.long .Ldebug.abbrev\n\t.byte {2}\n",
                                   unitStart, version, addressBytes);
  return section("info") + header + entries_ + fmt::format("{}.end:\n", unitStart) +             //
         section("abbrev") + ".Ldebug.abbrev:\n" + abbreviations_ + "\t.byte 0\n" +              //
         section("ranges") + fmt::format("{}:\n{}{}", codeRanges, code_, endOfList) + ranges_ +  //
         section("loc") + locations_ +                                                           //
         section("line") + fmt::format("{}:\n", lineTable);
}

}  // namespace backend::dwarf
