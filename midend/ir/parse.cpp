// Parses function bodies.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "midend/ir/assembly.h"
#include "midend/ir/debug_text.h"
#include "midend/ir/debug_values.h"
#include "midend/ir/evaluate.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "midend/ir/text_syntax.h"
#include "midend/ir/verify.h"
#include "support/graph/graph.h"
#include "support/text_reader.h"

namespace ir {
namespace {

using support::TextReader;

constexpr int64_t maxSlotBytes = INT32_MAX;
constexpr uint32_t maxAccessAlignment = 128;

class BodyParser : DebugValueSyntax {
 public:
  BodyParser(TextReader& reader, const PendingBody& body)
      : reader_(reader), function_(*body.function), start_(body.offset) {
    reader_.seek(body.offset);
    for (size_t i = 0; i < body.parameterNames.size(); ++i) {
      define(body.parameterNames[i], function_.parameters()[i], start_);
    }
  }

  void parse() {
    while (reader_.peek() != "}" && !atDebugRecords()) {
      parseLine();
      reader_.expectLineEnd();
    }
    if (!block_) reader_.failExpecting("a block");
    requireTerminated();
    resolveNames();
    requireReachable();
    if (atDebugRecords()) {
      function_.debug = std::make_unique<DebugValues>(function_);
      parseDebugRecords(reader_, function_.module, *this, *function_.debug);
      if (reader_.peek() != "}") reader_.failExpecting("'debug' or '}'");
    }
    function_.normalize();
    if (std::optional<Flaw> flaw = findFlaw(function_)) {
      reader_.failAt(flaw->instruction ? offsets_[flaw->instruction] : start_, flaw->message);
    }
  }

 private:
  /// An operand that names a value. It is filled in once the whole body is read.
  struct Reference {
    std::string_view name;
    size_t offset;
    unsigned operand;
    Value* user = nullptr;
  };

  /// `debug` may also be a label.
  bool atDebugRecords() const {
    if (reader_.peek() != "debug") return false;
    TextReader ahead = reader_;
    ahead.take();
    return ahead.peek() != ":";
  }

  DebugValue parse(TextReader& reader) const override {
    if (reader.peek() == "@") return DebugValue::of(function_.addressOf(parseSymbol(reader, function_.module)));
    size_t start = reader.offset();
    reader.expect("%");
    auto found = values_.find(reader.word("a name"));
    if (found == values_.end()) reader.failAt(start, "this value is not defined");
    return DebugValue::of(found->second);
  }

  void parseLine() {
    size_t start = reader_.offset();
    std::string_view name;
    if (reader_.accept("%")) {
      name = reader_.word("a name");
      reader_.expect("=");
    }
    size_t wordOffset = reader_.offset();
    std::string_view word = reader_.word("an instruction or a label");
    if (name.empty() && reader_.accept(":")) return startBlock(word, start);
    std::optional<Op> op = opNamed(word);
    if (!op || (isLeaf(*op) && op != Op::Slot)) {
      reader_.failAt(wordOffset, fmt::format("'{}' is not an instruction", word));
    }
    if (op != Op::Slot && (!block_ || block_->terminator())) reader_.failAt(start, "expected a label before this");

    Value* value = op == Op::Slot ? parseSlot() : parseInstruction(*op);
    offsets_[value] = start;
    if (name.empty()) return;
    if (value->type.isVoid()) reader_.failAt(start, "this instruction has no result to name");
    define(name, value, start);
  }

  void define(std::string_view name, Value* value, size_t offset) {
    if (!values_.emplace(name, value).second) reader_.failAt(offset, fmt::format("'%{}' is defined twice", name));
  }

  Block* blockNamed(std::string_view label, size_t offset) {
    Block*& block = blocks_[label];
    if (!block) {
      block = function_.createBlock();
      blockOffsets_.push_back(offset);
    }
    return block;
  }

  Block* parseLabel() {
    size_t start = reader_.offset();
    return blockNamed(reader_.word("a label"), start);
  }

  void startBlock(std::string_view label, size_t offset) {
    requireTerminated();
    block_ = blockNamed(label, offset);
    if (block_->first()) reader_.failAt(offset, fmt::format("the label '{}' is defined twice", label));
  }

  void requireTerminated() const {
    if (block_ && !block_->terminator()) reader_.fail("the block before this has no terminator");
  }

  void requireReachable() const {
    support::DepthFirstSearch search(function_.graph());
    for (const Block* block : function_.blocks()) {
      if (!block->first()) reader_.failAt(blockOffsets_[block->id], "there is no block with this label");
      if (!search.reaches(block->id)) reader_.failAt(blockOffsets_[block->id], "no path leads to this block");
    }
  }

  void resolveNames() {
    for (const Reference& reference : references_) {
      auto found = values_.find(reference.name);
      if (found == values_.end()) reader_.failAt(reference.offset, fmt::format("'%{}' is not defined", reference.name));
      reference.user->setOperand(reference.operand, found->second);
    }
  }

  Value* parseSlot() {
    int64_t bytes = reader_.integer(0, maxSlotBytes);
    reader_.expect("align");
    return function_.createSlot(bytes, parseAlignment(reader_));
  }

  Value* parseInstruction(Op op) {
    operands_.clear();
    size_t firstReference = references_.size();
    Value* instruction = nullptr;
    switch (op) {
      case Op::Call: instruction = parseCall(); break;
      case Op::Assembly: instruction = parseInlineAssembly(); break;
      case Op::Address: instruction = parseAddress(); break;
      case Op::Phi: instruction = parsePhi(); break;
      case Op::Jump: instruction = function_.createInstruction(op, voidType, {}, std::array{parseLabel()}); break;
      case Op::Branch: instruction = parseBranch(); break;
      case Op::Switch: instruction = parseSwitch(); break;
      default: instruction = parsePlain(op);
    }
    instruction->appendTo(block_);
    instruction->location = parseLocation(reader_, function_.module);
    for (size_t i = firstReference; i < references_.size(); ++i) references_[i].user = instruction;
    return instruction;
  }

  template <typename Float>
  int64_t parseFloat(Type type) {
    std::string_view text = reader_.peek();
    Float value = 0;
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) reader_.failExpecting("a floating-point number");
    reader_.take();
    return floatToBits(type, value);
  }

  /// `HIGH:LOW` in hexadecimal, or a decimal that is read as an f64.
  Value* parseWideConstant(Type type) {
    if (!reader_.peek().starts_with("0x")) {
      return function_.floatConstant(type, bitsToFloat(f64, parseFloat<double>(f64)));
    }
    auto high = static_cast<uint64_t>(reader_.integer());
    reader_.expect(":");
    return function_.wideConstant(type, {static_cast<uint64_t>(reader_.integer()), high});
  }

  Value* parseConstant(Type type) {
    if (reader_.accept("true")) return function_.constant(i1, 1);
    if (reader_.accept("false")) return function_.constant(i1, 0);
    if (!reader_.atNumber() && !typeNamed(reader_.peek())) reader_.failExpecting("an operand");
    if (!reader_.atNumber()) type = parseType(reader_);
    if (type.isWideFloat()) return parseWideConstant(type);
    if (!type.isFloat() || reader_.peek().starts_with("0x")) return function_.constant(type, reader_.integer());
    return function_.constant(type, type.scalar() == f32 ? parseFloat<float>(type) : parseFloat<double>(type));
  }

  void parseOperand(Type implied) {
    size_t start = reader_.offset();
    if (reader_.accept("%")) {
      references_.push_back({reader_.word("a name"), start, static_cast<unsigned>(operands_.size())});
      operands_.push_back(nullptr);
    } else if (reader_.peek() == "@") {
      operands_.push_back(function_.addressOf(parseSymbol(reader_, function_.module)));
    } else {
      operands_.push_back(parseConstant(implied));
    }
  }

  void parseOperands(Type implied) {
    if (reader_.atLineEnd() || reader_.peek() == "!") return;
    parseOperand(implied);
    while (reader_.accept(",")) parseOperand(implied);
  }

  Access parseAccess() {
    Access access;
    access.isVolatile = reader_.accept("volatile");
    acceptChoice(reader_, orderingNames, access.ordering);
    if (reader_.accept("align")) access.alignment = static_cast<uint8_t>(parseAlignment(reader_, maxAccessAlignment));
    return access;
  }

  Value* parsePlain(Op op) {
    const OpInfo& info = infoOf(op);
    int64_t immediate = 0;
    if (op == Op::AtomicRmw && !acceptChoice(reader_, atomicOperationNames, immediate)) {
      reader_.failExpecting("an atomic operation");
    }
    Access access = hasAccess(op) ? parseAccess() : Access();
    if (op == Op::StackAllocate) reader_.expect("align");
    uint32_t alignment = op == Op::StackAllocate ? parseAlignment(reader_) : 0;
    std::optional<Predicate> predicate = isCompare(op) ? predicateNamed(reader_.peek()) : Predicate::Eq;
    std::optional<Op> reduction = op == Op::Reduce ? opNamed(reader_.peek()) : Op::Add;
    if (!predicate || !reduction) reader_.failExpecting(predicate ? "an operation" : "a predicate");
    if (isCompare(op) || op == Op::Reduce) reader_.take();
    Type type = info.result != TypeRule::None ? parseType(reader_) : voidType;

    if (showsImmediate(op)) {
      for (TypeRule rule : info.operands) {
        if (rule == TypeRule::None) break;
        parseOperand(i32);
        reader_.expect(",");
      }
      immediate = reader_.integer(0, INT32_MAX);
    } else {
      parseOperands(impliedType(op, type));
    }
    Value* instruction = function_.createInstruction(op, type, operands_);
    instruction->access = access;
    instruction->alignment = alignment;
    instruction->predicate = *predicate;
    instruction->reduction = *reduction;
    instruction->setImmediate(immediate);
    return instruction;
  }

  Value* parseInlineAssembly() {
    const InlineAssembly* record = function_.module.keepAssembly(parseAssembly(reader_));
    parseOperands(i32);
    std::vector<Type> results = record->resultTypes();
    Value* instruction = function_.createInstruction(Op::Assembly, results.empty() ? voidType : results[0], operands_);
    instruction->assembly = record;
    return instruction;
  }

  Value* parsePhi() {
    Value* phi = function_.createInstruction(Op::Phi, parseType(reader_), {});
    phi->appendTo(block_);
    do {
      Block* from = parseLabel();
      reader_.expect(":");
      parseOperand(phi->type);
      phi->addIncoming(operands_.back(), from);
    } while (reader_.accept(","));
    return phi;
  }

  Value* parseAddress() {
    parseOperand(i32);
    std::vector<Dimension> dimensions;
    int64_t offset = 0;
    while (reader_.accept("+")) {
      if (size_t start = reader_.offset(); reader_.atNumber()) {
        int64_t number = reader_.integer();
        if (reader_.peek() != "*") {
          offset = number;
          break;
        }
        reader_.seek(start);
      }
      parseOperand(i32);
      reader_.expect("*");
      Dimension& dimension = dimensions.emplace_back();
      dimension.stride = reader_.integer();
      if (reader_.accept("of")) dimension.extent = reader_.integer(1, INT64_MAX);
    }
    return function_.createAddress(operands_, dimensions, offset);
  }

  Value* parseCall() {
    Signature signature;
    signature.isVariadic = reader_.accept("variadic");
    signature.results = parseResults(reader_);
    parseOperand(i32);
    reader_.expect("(");
    while (!reader_.accept(")")) {
      if (!signature.parameters.empty()) reader_.expect(",");
      signature.parameters.push_back(parseParameter(reader_));
      parseOperand(signature.parameters.back().type);
    }
    Value* call =
        function_.createInstruction(Op::Call, signature.results.empty() ? voidType : signature.results[0], operands_);
    call->signature = function_.module.keep(std::move(signature));
    return call;
  }

  Value* parseBranch() {
    bool isShortLoop = reader_.accept("short-loop");
    Hint hint = Hint::None;
    acceptChoice(reader_, hintNames, hint);
    parseOperand(i32);
    std::array<Block*, 2> successors{};
    for (Block*& successor : successors) {
      reader_.expect(",");
      successor = parseLabel();
    }
    Value* branch = function_.createInstruction(Op::Branch, voidType, operands_, successors);
    branch->hint = hint;
    branch->isShortLoop = isShortLoop;
    return branch;
  }

  Value* parseSwitch() {
    parseOperand(i32);
    reader_.expect(",");
    std::vector<Block*> successors{parseLabel()};
    std::vector<int64_t> cases;
    while (reader_.accept(",")) {
      cases.push_back(reader_.integer());
      reader_.expect(":");
      successors.push_back(parseLabel());
    }
    return function_.createSwitch(operands_[0], successors, cases);
  }

  TextReader& reader_;
  Function& function_;
  size_t start_;
  Block* block_ = nullptr;
  std::vector<Value*> operands_;  ///< Of the instruction being read.
  std::vector<Reference> references_;
  std::unordered_map<std::string_view, Value*> values_;
  std::unordered_map<std::string_view, Block*> blocks_;
  std::unordered_map<const Value*, size_t> offsets_;
  std::vector<size_t> blockOffsets_;  ///< By block id: where it is first named.
};

}  // namespace

std::unique_ptr<Module> parseModule(std::string_view fileName, std::string_view text,
                                    support::Diagnostics& diagnostics) {
  auto module = std::make_unique<Module>();
  TextReader reader(fileName, text, diagnostics);
  std::vector<PendingBody> bodies;
  parseTopLevel(reader, *module, &bodies);
  if (!reader.atEnd()) reader.failExpecting("'variable', 'declare' or 'function'");
  for (const PendingBody& body : bodies) BodyParser(reader, body).parse();
  return module;
}

}  // namespace ir
