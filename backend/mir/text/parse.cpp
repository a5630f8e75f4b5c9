// Reads the text form of machine IR: the module, and each function's frame and blocks.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "backend/mir/text/debug_text.h"
#include "backend/mir/text/parse_instruction.h"
#include "backend/mir/text/text.h"
#include "backend/mir/text/text_syntax.h"
#include "backend/mir/verify/verify.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "support/text_reader.h"

namespace backend {
namespace {

constexpr size_t maxConstantBytes = 32;

class FunctionParser {
 public:
  FunctionParser(support::TextReader& reader, MachineFunction& function)
      : reader_(reader), function_(function), instructions_(reader, function, labels_) {}

  void parse(size_t start) {
    parseForm();
    reader_.expect("{");
    reader_.expectLineEnd();
    while (!atLabel()) parseFrameLine();
    findLabels();
    for (Block* block : function_.blocks) parseBlock(block);
    parseDebugValues(reader_, instructions_, function_);
    reader_.expect("}");
    reader_.expectLineEnd();

    instructions_.checkAllDefined();
    function_.updateCfg();
    if (std::optional<Flaw> flaw = findFlaw(function_)) {
      reader_.failAt(flaw->instruction != nullptr ? offsets_.at(flaw->instruction) : start, flaw->message);
    }
  }

 private:
  bool atLabel() const { return numberAfter("b", reader_.peek()).has_value(); }
  bool atBodyEnd() const { return reader_.atEnd() || reader_.peek() == "}" || reader_.peek() == "debug"; }

  void parseForm() {
    for (Form form : {Form::Ssa, Form::NoPhis, Form::Tied, Form::Physical, Form::Framed, Form::Final}) {
      function_.form = form;
      if (reader_.accept(nameOf(form))) return;
    }
    reader_.failExpecting("a form: ssa, nophis, tied, physical, framed or final");
  }

  void parseFrameLine() {
    if (reader_.accept(fmt::format("slot{}", function_.slots.size()))) {
      parseSlot();
    } else if (reader_.accept(fmt::format("const{}", function_.constants.size()))) {
      parseConstant();
    } else if (reader_.accept("text")) {
      function_.assembly.push_back(reader_.string());
    } else if (const auto* flag = std::ranges::find(frameFlags, reader_.peek(), &FrameFlag::word);
               flag != frameFlags.end()) {
      reader_.take();
      function_.*flag->member = true;
    } else if (reader_.accept("outgoing")) {
      function_.outgoingBytes = reader_.integer(0, INT32_MAX);
    } else if (reader_.accept("saved")) {
      Reg reg = instructions_.parsePhysical();
      reader_.expect("at");
      function_.savedRegisters.push_back({reg, static_cast<int32_t>(reader_.integer(-INT32_MAX, 0))});
    } else {
      reader_.failExpecting("the next slot or constant, 'outgoing', 'saved' or a block such as b0");
    }
    reader_.expectLineEnd();
  }

  void parseSlot() {
    const auto* kind = std::ranges::find(slotKindNames, reader_.peek());
    if (kind == slotKindNames.end()) reader_.failExpecting("'local', 'spill', 'incoming' or 'guard'");
    reader_.take();
    Slot slot{static_cast<Slot::Kind>(kind - slotKindNames.begin())};
    slot.size = reader_.integer(0, int64_t{1} << 40);
    reader_.expect("align");
    size_t offset = reader_.offset();
    slot.alignment = reader_.integer(1, ir::maxAlignment);
    if (!std::has_single_bit(slot.alignment)) reader_.failAt(offset, "an alignment must be a power of two");
    if (slot.kind == Slot::Kind::Incoming) {
      reader_.expect("at");
      slot.offset = reader_.integer(INT8_MIN, INT32_MAX);
    }
    function_.newSlot(slot);
  }

  void parseConstant() {
    size_t offset = reader_.offset();
    size_t expectedId = function_.constants.size();
    std::string bytes = reader_.string();
    if (!std::has_single_bit(bytes.size()) || bytes.size() < 4 || bytes.size() > maxConstantBytes) {
      reader_.failAt(offset, "a constant has 4, 8, 16 or 32 bytes");
    }
    if (function_.constantFor(bytes) != expectedId) reader_.failAt(offset, "an earlier constant has the same bytes");
  }

  /// Looks ahead through the body, so that a branch can name a later block.
  void findLabels() {
    size_t start = reader_.offset();
    while (!atBodyEnd()) {
      if (std::optional<uint32_t> number = numberAfter("b", reader_.peek())) {
        if (!labels_.emplace(*number, function_.newBlock()).second) reader_.fail("this block is defined twice");
      }
      while (!reader_.atLineEnd()) reader_.take();
      reader_.expectLineEnd();
    }
    reader_.seek(start);
  }

  void parseBlock(Block* block) {
    size_t start = reader_.offset();
    reader_.take();
    reader_.expect(":");
    block->savesFrame = reader_.accept("prologue");
    block->restoresFrame = reader_.accept("epilogue");
    block->isAligned = reader_.accept("aligned");
    reader_.expectLineEnd();
    while (!atLabel() && !atBodyEnd()) {
      size_t offset = reader_.offset();
      block->insert(nullptr, instructions_.parseLine());
      offsets_[block->terminator()] = offset;
    }
    if (block->terminator() == nullptr || !block->terminator()->isTerminator()) {
      reader_.failAt(start, "this block does not end with a jump, a branch or a return");
    }
  }

  support::TextReader& reader_;
  MachineFunction& function_;
  std::map<uint32_t, Block*> labels_;
  std::map<const Instruction*, size_t> offsets_;
  InstructionParser instructions_;
};

}  // namespace

std::unique_ptr<MachineModule> parseModule(std::string_view fileName, std::string_view text,
                                           support::Diagnostics& diagnostics, TargetFinder findTarget,
                                           const Target& fallback) {
  support::TextReader reader(fileName, text, diagnostics);
  size_t start = reader.offset();
  auto declarations = std::make_unique<ir::Module>();
  ir::parseDeclarations(reader, *declarations);
  const Target* target =
      declarations->target.empty() ? &fallback : findTarget(declarations->target, declarations->march);
  if (target == nullptr) reader.failAt(start, "there is no such target");

  auto module = std::make_unique<MachineModule>(*target, std::move(declarations));
  std::set<SymbolId> defined;
  while (!reader.atEnd()) {
    start = reader.offset();
    reader.expect("machine");
    reader.expect("@");
    std::string name = reader.name();
    const ir::Symbol* symbol = module->declarations->find(name);
    if (symbol == nullptr) symbol = module->declarations->createFunction(name, module->declarations->keep({}));
    if (!symbol->isFunction || !defined.insert(module->idOf(*symbol)).second) {
      reader.failAt(start, "this name is defined twice");
    }
    FunctionParser(reader, module->addFunction(*symbol)).parse(start);
  }
  return module;
}

}  // namespace backend
