#include "frontend/parse/keywords.h"

#include <algorithm>
#include <array>

#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

enum class Reserved : uint8_t { Everywhere, WithStatements, C, C99, C99OrGnu, Gnu };

struct Keyword {
  std::string_view spelling;
  size_t type;
  Reserved where = Reserved::C;
};

constexpr auto keywords = std::to_array<Keyword>({
    {"break", Lexer::Break, Reserved::Everywhere},
    {"const", Lexer::Const, Reserved::Everywhere},
    {"continue", Lexer::Continue, Reserved::Everywhere},
    {"else", Lexer::Else, Reserved::Everywhere},
    {"float", Lexer::Float, Reserved::Everywhere},
    {"if", Lexer::If, Reserved::Everywhere},
    {"int", Lexer::Int, Reserved::Everywhere},
    {"return", Lexer::Return, Reserved::Everywhere},
    {"void", Lexer::Void, Reserved::Everywhere},
    {"while", Lexer::While, Reserved::Everywhere},
    {"auto", Lexer::Auto},
    {"case", Lexer::Case, Reserved::WithStatements},
    {"char", Lexer::Char, Reserved::WithStatements},
    {"default", Lexer::Default, Reserved::WithStatements},
    {"do", Lexer::Do, Reserved::WithStatements},
    {"double", Lexer::Double},
    {"enum", Lexer::Enum},
    {"extern", Lexer::Extern},
    {"for", Lexer::For, Reserved::WithStatements},
    {"goto", Lexer::Goto, Reserved::WithStatements},
    {"long", Lexer::Long},
    {"register", Lexer::Register},
    {"short", Lexer::Short},
    {"signed", Lexer::Signed},
    {"sizeof", Lexer::Sizeof, Reserved::WithStatements},
    {"static", Lexer::Static, Reserved::WithStatements},
    {"struct", Lexer::Struct},
    {"switch", Lexer::Switch, Reserved::WithStatements},
    {"typedef", Lexer::Typedef},
    {"union", Lexer::Union},
    {"unsigned", Lexer::Unsigned},
    {"volatile", Lexer::Volatile},
    {"inline", Lexer::Inline, Reserved::C99OrGnu},
    {"restrict", Lexer::Restrict, Reserved::C99},
    {"asm", Lexer::Asm, Reserved::Gnu},
    {"typeof", Lexer::Typeof, Reserved::Gnu},
    {"_Alignas", Lexer::Alignas},
    {"_Alignof", Lexer::Alignof},
    {"_Atomic", Lexer::Atomic},
    {"_Bool", Lexer::Bool},
    {"_Complex", Lexer::Complex},
    {"_Generic", Lexer::Generic},
    {"_Noreturn", Lexer::Noreturn},
    {"_Static_assert", Lexer::StaticAssert},
    {"_Thread_local", Lexer::ThreadLocal},
    {"__alignof", Lexer::Alignof},
    {"__alignof__", Lexer::Alignof},
    {"__asm", Lexer::Asm},
    {"__asm__", Lexer::Asm},
    {"__attribute", Lexer::Attribute},
    {"__attribute__", Lexer::Attribute},
    {"__complex", Lexer::Complex},
    {"__complex__", Lexer::Complex},
    {"__const", Lexer::Const},
    {"__const__", Lexer::Const},
    {"__imag", Lexer::Imag},
    {"__imag__", Lexer::Imag},
    {"__inline", Lexer::Inline},
    {"__inline__", Lexer::Inline},
    {"__real", Lexer::Real},
    {"__real__", Lexer::Real},
    {"__restrict", Lexer::Restrict},
    {"__restrict__", Lexer::Restrict},
    {"__signed", Lexer::Signed},
    {"__signed__", Lexer::Signed},
    {"__typeof", Lexer::Typeof},
    {"__typeof__", Lexer::Typeof},
    {"__volatile", Lexer::Volatile},
    {"__volatile__", Lexer::Volatile},
    {"__auto_type", Lexer::AutoType},
    {"__builtin_offsetof", Lexer::Offsetof},
    {"__builtin_types_compatible_p", Lexer::TypesCompatible},
    {"__builtin_va_arg", Lexer::VaArg},
    {"__extension__", Lexer::Extension},
    {"__int128", Lexer::Int128},
    {"__label__", Lexer::LocalLabel},
    {"__thread", Lexer::ThreadLocal},
    {"_Decimal32", Lexer::Unsupported},
    {"_Decimal64", Lexer::Unsupported},
    {"_Decimal128", Lexer::Unsupported},
    {"_Float16", Lexer::Unsupported},
    {"_Imaginary", Lexer::Unsupported},
    {"__float128", Lexer::Unsupported},
});

bool isReserved(Reserved where, const Features& features, const Options& options) {
  if (!features.cKeywords) return where <= (features.cStatements ? Reserved::WithStatements : Reserved::Everywhere);
  switch (where) {
    case Reserved::C99: return options.standard >= Standard::C99;
    case Reserved::C99OrGnu: return options.standard >= Standard::C99 || options.gnu;
    case Reserved::Gnu: return options.gnu;
    default: return true;
  }
}

}  // namespace

std::vector<size_t> internKeywords(TranslationUnit& unit, const Options& options) {
  std::vector<size_t> types;
  for (const Keyword& keyword : keywords) {
    if (!isReserved(keyword.where, unit.features, options)) continue;
    unit.names.intern(keyword.spelling);
    types.push_back(keyword.type);
  }
  return types;
}

Feature featureOfKeyword(std::string_view word) {
  const auto* found = std::ranges::find(keywords, word, &Keyword::spelling);
  if (found == keywords.end() || found->where == Reserved::Everywhere || found->where == Reserved::Gnu) return nullptr;
  return found->where == Reserved::WithStatements ? &Features::cStatements : &Features::cKeywords;
}

std::string_view describeUnsupported(std::string_view word) {
  if (word.starts_with("_Decimal")) return "decimal floating point";
  return word == "_Imaginary" ? "an imaginary type" : "a floating type other than float, double and long double";
}

}  // namespace frontend
