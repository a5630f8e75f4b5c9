#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// The encoding of DWARF 4, as directives for the assembler.
namespace backend::dwarf {

enum class Tag : uint8_t {
  ArrayType = 0x01,
  EnumerationType = 0x04,
  FormalParameter = 0x05,
  LexicalBlock = 0x0b,
  Member = 0x0d,
  PointerType = 0x0f,
  CompileUnit = 0x11,
  StructureType = 0x13,
  SubroutineType = 0x15,
  Typedef = 0x16,
  UnionType = 0x17,
  InlinedSubroutine = 0x1d,
  SubrangeType = 0x21,
  BaseType = 0x24,
  ConstType = 0x26,
  Enumerator = 0x28,
  Subprogram = 0x2e,
  Variable = 0x34,
  VolatileType = 0x35,
  AtomicType = 0x47,
};

enum class At : uint8_t {
  Location = 0x02,
  Name = 0x03,
  ByteSize = 0x0b,
  BitSize = 0x0d,
  StmtList = 0x10,
  LowPc = 0x11,
  HighPc = 0x12,
  Language = 0x13,
  CompDir = 0x1b,
  ConstValue = 0x1c,
  Inline = 0x20,
  Producer = 0x25,
  Prototyped = 0x27,
  AbstractOrigin = 0x31,
  Count = 0x37,
  DataMemberLocation = 0x38,
  DeclFile = 0x3a,
  DeclLine = 0x3b,
  Declaration = 0x3c,
  Encoding = 0x3e,
  External = 0x3f,
  FrameBase = 0x40,
  Type = 0x49,
  Ranges = 0x55,
  CallFile = 0x58,
  CallLine = 0x59,
  DataBitOffset = 0x6b,
};

enum class Op : uint8_t {
  Addr = 0x03,
  Deref = 0x06,
  Const8u = 0x0e,
  Consts = 0x11,
  And = 0x1a,
  Plus = 0x22,
  Regx = 0x90,
  Fbreg = 0x91,
  Bregx = 0x92,
  Piece = 0x93,
  FormTlsAddress = 0x9b,
  CallFrameCfa = 0x9c,
  ImplicitValue = 0x9e,
  StackValue = 0x9f,
};

enum class Encoding : uint8_t {
  Boolean = 2,
  ComplexFloat = 3,
  Float = 4,
  Signed = 5,
  SignedChar = 6,
  Unsigned = 7,
  UnsignedChar = 8
};

constexpr unsigned version = 4;
constexpr unsigned languageC99 = 0x0c;

/// A name, as a string for the assembler.
std::string quoted(std::string_view name);

/// A program for DWARF's stack machine, which says where a variable is.
class Expression {
 public:
  Expression& op(Op op) { return byte(static_cast<uint8_t>(op)); }
  Expression& byte(uint8_t value);
  Expression& unsignedNumber(uint64_t value);
  Expression& signedNumber(int64_t value);
  Expression& littleEndian(int64_t bits, uint64_t bytes);
  Expression& address(std::string_view operand);

  size_t size() const { return size_; }
  /// The directives, starting with a line end.
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t size_ = 0;
  bool isInBytes_ = false;
};

/// One entry of .debug_info. `operand` and `label` are in the assembler's syntax.
class Entry {
 public:
  explicit Entry(Tag tag) : shape_{static_cast<uint8_t>(tag)} {}

  Entry& flag(At name);
  Entry& number(At name, uint64_t value);
  Entry& signedNumber(At name, int64_t value);
  /// Adds nothing for an empty string.
  Entry& string(At name, std::string_view value);
  Entry& address(At name, std::string_view operand);
  Entry& length(At name, std::string_view operand);
  Entry& reference(At name, std::string_view label);
  Entry& sectionOffset(At name, std::string_view label);
  Entry& expression(At name, const Expression& value);
  Entry& block(At name, const Expression& bytes);

 private:
  friend class Unit;
  enum class Form : uint8_t;

  Entry& add(At name, Form form, std::string_view directive);

  std::vector<uint8_t> shape_;  ///< The tag, then each attribute's name and form.
  std::string text_;
};

/// The sections of one compile unit.
class Unit {
 public:
  static constexpr std::string_view lineTable = ".Ldebug.line";
  static constexpr std::string_view codeRanges = ".Lranges.code";

  /// The next entry gets this label.
  void label(std::string_view name);
  void add(const Entry& entry) { write(entry, false); }
  /// Until close(), entries are children of this one.
  void open(const Entry& entry) { write(entry, true); }
  void close();

  /// A list is written between its begin and its end, and is named by the label that begin returns.
  std::string beginRanges();
  void addRange(std::string_view start, std::string_view end);
  void endRanges();
  /// The unit's own list, which grows by one range for each function, whatever section that is in.
  void addCode(std::string_view start, std::string_view end);
  std::string beginLocations();
  void addLocation(std::string_view start, std::string_view end, const Expression& where);
  void endLocations();

  std::string text() const;

 private:
  void write(const Entry& entry, bool hasChildren);

  std::map<std::pair<std::vector<uint8_t>, bool>, size_t> codes_;
  std::string abbreviations_;
  std::string entries_;
  std::string ranges_;
  std::string code_;
  std::string locations_;
  size_t listCount_ = 0;
};

}  // namespace backend::dwarf
