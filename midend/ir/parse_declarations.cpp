// Parses all of a module but its function bodies.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "midend/ir/debug_text.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"
#include "midend/ir/text_syntax.h"
#include "support/text_reader.h"

namespace ir {
namespace {

using support::TextReader;

constexpr int64_t maxObjectBytes = INT32_MAX;
constexpr size_t maxResults = 4;

Type parsePassableType(TextReader& reader) {
  size_t start = reader.offset();
  Type type = parseType(reader);
  if (type.isVector() || type.bits() < 32) reader.failAt(start, "a signature holds only i32, i64, floats and ptr");
  return type;
}

class TopLevelParser {
 public:
  TopLevelParser(TextReader& reader, Module& module, std::vector<PendingBody>* bodies)
      : reader_(reader), module_(module), bodies_(bodies) {}

  void parse() {
    while (parseItem()) {
    }
    // Data may point at a symbol that is declared further down.
    size_t end = reader_.offset();
    for (const Relocation& relocation : relocations_) {
      reader_.seek(relocation.offset);
      relocation.variable->data[relocation.chunk].target = parseSymbol(reader_, module_);
    }
    for (auto [alias, offset] : aliases_) resolveAlias(*alias, offset);
    reader_.seek(end);
  }

 private:
  struct Relocation {
    Variable* variable;
    size_t chunk;
    size_t offset;
  };

  void resolveAlias(Symbol& alias, size_t offset) {
    reader_.seek(offset);
    Symbol* target = parseSymbol(reader_, module_);
    for (const Symbol* link = target; link; link = link->aliasOf) {
      if (link == &alias) reader_.failAt(offset, "this alias leads back to itself");
    }
    alias.makeAliasOf(target);
  }

  void parseOptions() {
    CodeOptions& options = module_.options;
    while (acceptFlag(reader_, optionFlags, options) ||
           acceptChoice(reader_, stackProtectorNames, options.stackProtector)) {
    }
    if (reader_.accept("threads")) options.threads = reader_.integer(0, UINT32_MAX);
    if (reader_.accept("threshold")) options.threadThreshold = reader_.integer(0, UINT32_MAX);
  }

  bool acceptSymbolAttribute(Symbol& symbol) {
    if (reader_.accept("section")) {
      symbol.section = reader_.string();
    } else if (reader_.accept("alias")) {
      aliases_.emplace_back(&symbol, reader_.offset());
      reader_.expect("@");
      reader_.name();
    } else {
      return acceptChoice(reader_, linkageNames, symbol.linkage) ||
             acceptChoice(reader_, visibilityNames, symbol.visibility) || acceptFlag(reader_, symbolFlags, symbol);
    }
    return true;
  }

  bool acceptFunctionAttribute(Function& function) {
    if (reader_.accept("align")) {
      function.alignment = parseAlignment(reader_);
    } else if (reader_.accept("constructor")) {
      function.constructorPriority = reader_.integer(0, UINT16_MAX);
    } else if (reader_.accept("destructor")) {
      function.destructorPriority = reader_.integer(0, UINT16_MAX);
    } else {
      return acceptSymbolAttribute(function) || acceptFlag(reader_, functionFlags, function);
    }
    return true;
  }

  bool parseItem() {
    if (reader_.accept("target")) {
      module_.target = reader_.name();
    } else if (reader_.accept("march")) {
      module_.march = reader_.name();
    } else if (reader_.accept("sysy")) {
      module_.sysy = true;
    } else if (reader_.accept("options")) {
      parseOptions();
    } else if (reader_.accept("assembly")) {
      module_.assembly.push_back(reader_.string());
    } else if (reader_.accept("file")) {
      module_.files.push_back(reader_.string());
    } else if (reader_.peek() == "debug") {
      parseDebugInfo(reader_, module_);
      return true;
    } else if (reader_.accept("variable")) {
      parseVariable();
      return true;
    } else if (reader_.accept("declare")) {
      parseHeading(nullptr);
    } else if (bodies_ && reader_.accept("function")) {
      parseDefinition();
    } else {
      return false;
    }
    reader_.expectLineEnd();
    return true;
  }

  std::string parseNewName() {
    size_t start = reader_.offset();
    reader_.expect("@");
    std::string name = reader_.name();
    bool isPlain = std::ranges::none_of(name, [](unsigned char c) { return c <= ' ' || c == '"' || c == '\\'; });
    if (name.empty() || !isPlain) reader_.failAt(start, "this cannot be a symbol's name");
    if (module_.find(name)) reader_.failAt(start, fmt::format("'@{}' is declared twice", name));
    return name;
  }

  void parseVariable() {
    std::string name = parseNewName();
    reader_.expect("size");
    int64_t size = reader_.integer(0, maxObjectBytes);
    reader_.expect("align");
    Variable* variable = module_.createVariable(std::move(name), size, parseAlignment(reader_));
    while (acceptSymbolAttribute(*variable)) {
    }
    variable->hasDefinition = !reader_.accept("extern");
    variable->isConstant = reader_.accept("constant");
    variable->isUnshared = reader_.accept("unshared");
    reader_.expectLineEnd();
    while (reader_.accept("at")) parseChunk(*variable);
  }

  void parseChunk(Variable& variable) {
    int64_t used = variable.data.empty() ? 0 : variable.data.back().offset + variable.data.back().size();
    DataChunk chunk;
    chunk.offset = reader_.integer(used, variable.size);
    size_t start = reader_.offset();
    if (reader_.accept("@")) {
      relocations_.push_back({&variable, variable.data.size(), start});
      reader_.name();
      chunk.target = &variable;  // Until every symbol is known.
      if (reader_.accept("+")) chunk.addend = reader_.integer();
    } else {
      chunk.bytes = reader_.string();
    }
    if (chunk.offset + chunk.size() > variable.size) reader_.failAt(start, "this data runs past the variable's end");
    variable.data.push_back(std::move(chunk));
    reader_.expectLineEnd();
  }

  void parseDefinition() {
    PendingBody body{};
    body.function = parseHeading(&body.parameterNames);
    reader_.expect("{");
    reader_.expectLineEnd();
    body.offset = reader_.offset();
    bodies_->push_back(std::move(body));
    while (!reader_.accept("}")) {
      if (reader_.atEnd()) reader_.failExpecting("'}'");
      while (!reader_.atLineEnd()) reader_.take();
      reader_.take();
    }
  }

  Function* parseHeading(std::vector<std::string_view>* parameterNames) {
    Signature signature;
    signature.results = parseResults(reader_);
    std::string name = parseNewName();
    std::vector<ParameterFacts> facts;
    parseList(reader_, [&] {
      if (signature.isVariadic) reader_.fail("'...' must come last");
      signature.isVariadic = reader_.accept("...");
      if (signature.isVariadic) return;
      signature.parameters.push_back(parseParameter(reader_));
      facts.push_back(parseParameterFacts());
      if (!parameterNames) return;
      reader_.expect("%");
      parameterNames->push_back(reader_.word("the parameter's name"));
    });
    Function* function = module_.createFunction(std::move(name), module_.keep(std::move(signature)));
    function->parameterFacts = std::move(facts);
    while (acceptFunctionAttribute(*function)) {
    }
    function->resultRange = parseRange();
    if (reader_.accept("effects")) function->effects = parseEffects();
    function->location = parseLocation(reader_, module_);
    function->location.point = 0;
    return function;
  }

  /// Keeps the list in order of id, without repeats.
  void addVariable(std::vector<Variable*>& variables) {
    size_t start = reader_.offset();
    Variable* variable = asVariable(parseSymbol(reader_, module_));
    if (!variable) reader_.failAt(start, "expected a variable, not a function");
    auto place = std::ranges::lower_bound(variables, variable->id, {}, &Variable::id);
    if (place == variables.end() || *place != variable) variables.insert(place, variable);
  }

  Range parseRange() {
    Range range;
    if (!reader_.accept("range")) return range;
    reader_.expect("(");
    range.min = reader_.integer();
    reader_.expect(",");
    range.max = reader_.integer(range.min, INT64_MAX);
    reader_.expect(")");
    return range;
  }

  ParameterFacts parseParameterFacts() {
    ParameterFacts facts;
    facts.range = parseRange();
    facts.isRestrict = reader_.accept("restrict");
    facts.isDistinct = reader_.accept("distinct");
    facts.isKnown = reader_.accept("within");
    if (!facts.isKnown) return facts;
    parseList(reader_, [&] {
      if (reader_.atNumber()) {
        facts.slots.push_back(static_cast<uint32_t>(reader_.integer(0, UINT32_MAX)));
      } else {
        addVariable(facts.variables);
      }
    });
    return facts;
  }

  void parseMemorySet(MemorySet& set) {
    parseList(reader_, [&] {
      if (reader_.accept("anything")) {
        set.anything = true;
      } else if (reader_.accept("arguments")) {
        set.arguments = true;
      } else {
        addVariable(set.variables);
      }
    });
  }

  Effects parseEffects() {
    Effects effects = Effects::none();
    parseList(reader_, [&] {
      if (reader_.accept("reads")) {
        parseMemorySet(effects.reads);
      } else if (reader_.accept("writes")) {
        parseMemorySet(effects.writes);
      } else if (!acceptFlag(reader_, effectFlags, effects)) {
        reader_.failExpecting("an effect");
      }
    });
    return effects;
  }

  TextReader& reader_;
  Module& module_;
  std::vector<PendingBody>* bodies_;
  std::vector<Relocation> relocations_;
  std::vector<std::pair<Symbol*, size_t>> aliases_;  ///< Each with where its target is named.
};

}  // namespace

uint32_t parseAlignment(TextReader& reader, uint32_t max) {
  size_t start = reader.offset();
  auto alignment = static_cast<uint32_t>(reader.integer(1, max));
  if (!std::has_single_bit(alignment)) reader.failAt(start, "an alignment is a power of two");
  return alignment;
}

Type parseType(TextReader& reader) {
  std::optional<Type> type = typeNamed(reader.peek());
  if (!type || type->isVoid()) reader.failExpecting("a type");
  reader.take();
  return *type;
}

Symbol* parseSymbol(TextReader& reader, const Module& module) {
  size_t start = reader.offset();
  reader.expect("@");
  std::string name = reader.name();
  Symbol* symbol = module.find(name);
  if (!symbol) reader.failAt(start, fmt::format("'@{}' is not declared", support::quoteName(name)));
  return symbol;
}

std::vector<Type> parseResults(TextReader& reader) {
  if (reader.accept("void")) return {};
  if (!reader.accept("{")) return {parsePassableType(reader)};
  std::vector<Type> results{parsePassableType(reader)};
  while (results.size() < maxResults && reader.accept(",")) results.push_back(parsePassableType(reader));
  reader.expect("}");
  return results;
}

Parameter parseParameter(TextReader& reader) {
  Parameter parameter{parsePassableType(reader)};
  auto acceptAlignment = [&] {
    if (reader.accept("align")) parameter.alignment = std::max(parameter.alignment, parseAlignment(reader));
  };
  acceptAlignment();
  if (parameter.type != ptr) return parameter;
  if (reader.accept("result-address")) {
    parameter.passing = Passing::ResultAddress;
  } else if (reader.accept("stack-copy")) {
    parameter.passing = Passing::StackCopy;
    reader.expect("(");
    parameter.bytes = reader.integer(0, maxObjectBytes);
    acceptAlignment();
    reader.expect(")");
  }
  return parameter;
}

support::Location parseLocation(TextReader& reader, const Module& module) {
  support::Location location;
  if (!reader.accept("!")) return location;
  location.line = static_cast<uint32_t>(reader.integer(0, UINT32_MAX));
  reader.expect(":");
  location.column = static_cast<uint16_t>(reader.integer(0, UINT16_MAX));
  if (!reader.accept(":")) return location;
  int64_t lastFile = std::clamp<int64_t>(std::ssize(module.files) - 1, 0, UINT16_MAX);
  location.file = static_cast<uint16_t>(reader.integer(0, lastFile));
  if (reader.accept(":")) location.point = static_cast<uint32_t>(reader.integer(0, UINT32_MAX));
  return location;
}

void parseTopLevel(TextReader& reader, Module& module, std::vector<PendingBody>* bodies) {
  TopLevelParser(reader, module, bodies).parse();
}

void parseDeclarations(TextReader& reader, Module& module) {
  parseTopLevel(reader, module, nullptr);
}

}  // namespace ir
