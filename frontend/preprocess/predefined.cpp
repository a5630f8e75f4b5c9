#include "frontend/preprocess/predefined.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>
#include <ctime>

namespace frontend::preprocessor {
namespace {

constexpr std::string_view commonMacros = R"(__sinter__ 1
__GNUC__ 4
__GNUC_MINOR__ 2
__GNUC_PATCHLEVEL__ 1
__VERSION__ "4.2.1 Compatible sinter"
__linux__ 1
__linux 1
__gnu_linux__ 1
__unix__ 1
__unix 1
__ELF__ 1
__LP64__ 1
_LP64 1
__CHAR_BIT__ 8
__BIGGEST_ALIGNMENT__ 16
__ORDER_LITTLE_ENDIAN__ 1234
__ORDER_BIG_ENDIAN__ 4321
__ORDER_PDP_ENDIAN__ 3412
__BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
__FLOAT_WORD_ORDER__ __ORDER_LITTLE_ENDIAN__
__USER_LABEL_PREFIX__
__REGISTER_PREFIX__
__PRAGMA_REDEFINE_EXTNAME 1
__SIZEOF_SHORT__ 2
__SIZEOF_INT__ 4
__SIZEOF_LONG__ 8
__SIZEOF_LONG_LONG__ 8
__SIZEOF_INT128__ 16
__SIZEOF_POINTER__ 8
__SIZEOF_SIZE_T__ 8
__SIZEOF_PTRDIFF_T__ 8
__SIZEOF_WCHAR_T__ 4
__SIZEOF_WINT_T__ 4
__SIZEOF_FLOAT__ 4
__SIZEOF_DOUBLE__ 8
__SIZEOF_LONG_DOUBLE__ 16
__WINT_MIN__ 0U
__SIG_ATOMIC_MIN__ (-__SIG_ATOMIC_MAX__ - 1)
__CHAR16_TYPE__ short unsigned int
__CHAR32_TYPE__ unsigned int
__FLT_RADIX__ 2
__FLT_EVAL_METHOD__ 0
__FINITE_MATH_ONLY__ 0
__DECIMAL_DIG__ __LDBL_DECIMAL_DIG__
__GCC_IEC_559 2
__GCC_IEC_559_COMPLEX 2
__ATOMIC_RELAXED 0
__ATOMIC_CONSUME 1
__ATOMIC_ACQUIRE 2
__ATOMIC_RELEASE 3
__ATOMIC_ACQ_REL 4
__ATOMIC_SEQ_CST 5
__GCC_ATOMIC_TEST_AND_SET_TRUEVAL 1
__GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 1
__GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 1
__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 1
__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8 1
)";

struct IntegerType {
  std::string_view spelling;
  std::string_view maximum;
  std::string_view suffix;
  unsigned bits;
};

constexpr std::array<IntegerType, 4> signedTypes = {{{"signed char", "0x7f", "", 8},
                                                     {"short int", "0x7fff", "", 16},
                                                     {"int", "0x7fffffff", "", 32},
                                                     {"long int", "0x7fffffffffffffff", "L", 64}}};
constexpr std::array<IntegerType, 4> unsignedTypes = {{{"unsigned char", "0xff", "", 8},
                                                       {"short unsigned int", "0xffff", "", 16},
                                                       {"unsigned int", "0xffffffff", "U", 32},
                                                       {"long unsigned int", "0xffffffffffffffff", "UL", 64}}};
enum : size_t { Char, Short, Int, Long };

struct FloatFormat {
  int mantissaDigits, digits, decimalDigits, maxExponent, maxDecimalExponent, minDecimalExponent;
  std::string_view maximum, minimum, epsilon, tiniest;
};

constexpr FloatFormat binary32 = {24,
                                  6,
                                  9,
                                  128,
                                  38,
                                  -37,
                                  "3.40282346638528859811704183484516925e+38",
                                  "1.17549435082228750796873653722224568e-38",
                                  "1.19209289550781250000000000000000000e-7",
                                  "1.40129846432481707092372958328991613e-45"};
constexpr FloatFormat binary64 = {53,
                                  15,
                                  17,
                                  1024,
                                  308,
                                  -307,
                                  "1.79769313486231570814527423731704357e+308",
                                  "2.22507385850720138309023271733240406e-308",
                                  "2.22044604925031308084726333618164062e-16",
                                  "4.94065645841246544176568792868221372e-324"};
constexpr FloatFormat x87 = {64,
                             18,
                             21,
                             16384,
                             4932,
                             -4931,
                             "1.18973149535723176502126385303097021e+4932",
                             "3.36210314311209350626267781732175260e-4932",
                             "1.08420217248550443400745280086994171e-19",
                             "3.64519953188247460252840593361941982e-4951"};
constexpr FloatFormat binary128 = {113,
                                   33,
                                   36,
                                   16384,
                                   4932,
                                   -4931,
                                   "1.18973149535723176508575932662800702e+4932",
                                   "3.36210314311209350626267781732175260e-4932",
                                   "1.92592994438723585305597794258492732e-34",
                                   "6.47517511943802511092443895822764655e-4966"};

class Definitions {
 public:
  std::string text;

  template <typename Value>
  void add(std::string_view name, const Value& value) {
    text += fmt::format("#define {} {}\n", name, value);
  }

  void addIf(bool holds, std::string_view name) {
    if (holds) add(name, 1);
  }

  void addLines(std::string_view lines) {
    for (size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; lines.remove_prefix(end + 1)) {
      text.append("#define ").append(lines.substr(0, end + 1));
    }
  }

  void addLimits(std::string_view name, const IntegerType& type) {
    text += fmt::format("#define __{0}_MAX__ {1}{2}\n#define __{0}_WIDTH__ {3}\n", name, type.maximum, type.suffix,
                        type.bits);
  }

  void addInteger(std::string_view name, const IntegerType& type) {
    add(fmt::format("__{}_TYPE__", name), type.spelling);
    addLimits(name, type);
  }

  /// The type `name`, and its unsigned twin.
  void addIntegerPair(std::string_view name, size_t rank) {
    addInteger(name, signedTypes[rank]);
    addInteger(fmt::format("U{}", name), unsignedTypes[rank]);
  }

  void addConstantMakers(std::string_view name, size_t rank) {
    for (auto [prefix, suffix] :
         {std::pair("", signedTypes[rank].suffix), std::pair("U", unsignedTypes[rank].suffix)}) {
      add(fmt::format("__{}{}_C(c)", prefix, name), suffix.empty() ? "c" : fmt::format("c ## {}", suffix));
    }
  }

  void addFloat(std::string_view type, const FloatFormat& format, std::string_view suffix) {
    auto name = [&](std::string_view property) { return fmt::format("__{}_{}__", type, property); };
    add(name("MANT_DIG"), format.mantissaDigits);
    add(name("DIG"), format.digits);
    add(name("DECIMAL_DIG"), format.decimalDigits);
    add(name("MAX_EXP"), format.maxExponent);
    add(name("MIN_EXP"), fmt::format("({})", 3 - format.maxExponent));
    add(name("MAX_10_EXP"), format.maxDecimalExponent);
    add(name("MIN_10_EXP"), fmt::format("({})", format.minDecimalExponent));
    add(name("MAX"), fmt::format("{}{}", format.maximum, suffix));
    add(name("MIN"), fmt::format("{}{}", format.minimum, suffix));
    add(name("EPSILON"), fmt::format("{}{}", format.epsilon, suffix));
    add(name("DENORM_MIN"), fmt::format("{}{}", format.tiniest, suffix));
    for (std::string_view property : {"HAS_DENORM", "HAS_INFINITY", "HAS_QUIET_NAN"}) add(name(property), 1);
  }
};

void addTypes(Definitions& macros, const TargetMacros& target) {
  macros.addLimits("SCHAR", signedTypes[Char]);
  macros.addLimits("SHRT", signedTypes[Short]);
  macros.addLimits("INT", signedTypes[Int]);
  macros.addLimits("LONG", signedTypes[Long]);
  macros.addLimits("LONG_LONG", {"", signedTypes[Long].maximum, "LL", signedTypes[Long].bits});
  for (size_t rank : {Char, Short, Int, Long}) {
    unsigned bits = signedTypes[rank].bits;
    macros.addIntegerPair(fmt::format("INT{}", bits), rank);
    macros.addIntegerPair(fmt::format("INT_LEAST{}", bits), rank);
    macros.addIntegerPair(fmt::format("INT_FAST{}", bits), rank == Char ? Char : Long);
    macros.addConstantMakers(fmt::format("INT{}", bits), rank);
  }
  macros.addIntegerPair("INTPTR", Long);
  macros.addIntegerPair("INTMAX", Long);
  macros.addConstantMakers("INTMAX", Long);
  macros.addInteger("SIZE", unsignedTypes[Long]);
  macros.addInteger("PTRDIFF", signedTypes[Long]);
  macros.addInteger("WINT", unsignedTypes[Int]);
  macros.addInteger("SIG_ATOMIC", signedTypes[Int]);
  macros.addInteger("WCHAR", target.hasUnsignedWchar ? unsignedTypes[Int] : signedTypes[Int]);
  macros.add("__WCHAR_MIN__", target.hasUnsignedWchar ? "0U" : "(-__WCHAR_MAX__ - 1)");

  macros.addFloat("FLT", binary32, "F");
  macros.addFloat("DBL", binary64, "");
  macros.addFloat("LDBL", target.hasQuadLongDouble ? binary128 : x87, "L");
  for (const char* type :
       {"BOOL", "CHAR", "CHAR16_T", "CHAR32_T", "WCHAR_T", "SHORT", "INT", "LONG", "LLONG", "POINTER"}) {
    macros.add(fmt::format("__GCC_ATOMIC_{}_LOCK_FREE", type), 2);
  }
}

void addStandardMacros(Definitions& macros, const Options& options, bool isAssembly) {
  constexpr std::array<std::string_view, 4> versions = {"", "199901L", "201112L", "201710L"};
  macros.add("__STDC__", 1);
  macros.add("__STDC_HOSTED__", options.freestanding ? 0 : 1);
  macros.addIf(isAssembly, "__ASSEMBLER__");
  if (isAssembly || options.standard == Standard::C89) return;
  macros.add("__STDC_VERSION__", versions[static_cast<size_t>(options.standard)]);
  macros.add("__STDC_UTF_16__", 1);
  macros.add("__STDC_UTF_32__", 1);
}

void addFlagMacros(Definitions& macros, const Options& options) {
  macros.addIf(!options.gnu, "__STRICT_ANSI__");
  macros.addIf(options.gnu, "linux");
  macros.addIf(options.gnu, "unix");
  macros.addIf(options.unsignedChar, "__CHAR_UNSIGNED__");
  macros.add(options.gnu89Inline ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__", 1);
  macros.add(options.optimise ? "__OPTIMIZE__" : "__NO_INLINE__", 1);
  macros.add("__PIC__", 2);
  macros.add("__pic__", 2);
  if (!options.code.isPic) macros.addLines("__PIE__ 2\n__pie__ 2\n");
  if (options.code.stackProtector == ir::StackProtector::Basic) macros.add("__SSP__", 1);
  if (options.code.stackProtector == ir::StackProtector::All) macros.add("__SSP_ALL__", 2);
  if (options.code.stackProtector == ir::StackProtector::Strong) macros.add("__SSP_STRONG__", 3);
}

std::string formatTime(time_t time, bool isLocal, const char* format) {
  tm parts{};
  (isLocal ? localtime_r : gmtime_r)(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace

std::string predefinedMacros(const Options& options, const PreprocessorSettings& settings) {
  Definitions macros;
  addStandardMacros(macros, options, settings.isAssembly);
  if (settings.onlyStandardMacros) return macros.text;
  macros.addLines(commonMacros);
  macros.addLines(settings.target.own);
  addTypes(macros, settings.target);
  addFlagMacros(macros, options);
  return macros.text;
}

std::string formatBuildTime(const char* format) {
  const char* fixed = std::getenv("SOURCE_DATE_EPOCH");
  return formatTime(fixed != nullptr ? std::atoll(fixed) : std::time(nullptr), fixed == nullptr, format);
}

std::string formatFileTime(std::string_view path, const char* format) {
  struct stat status {};
  if (stat(std::string(path).c_str(), &status) != 0) return formatBuildTime(format);
  return formatTime(status.st_mtime, true, format);
}

}  // namespace frontend::preprocessor
