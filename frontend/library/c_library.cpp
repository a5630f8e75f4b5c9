#include "frontend/library/c_library.h"

#include <algorithm>
#include <array>
#include <string>

namespace frontend {
namespace {

using enum LibraryFunction::Behaviour;

/// Functions that are alike, with a space after each name.
struct Family {
  std::string_view names;
  std::string_view signature;
  LibraryFunction::Behaviour behaviour = Anything;
};

constexpr auto families = std::to_array<Family>({
    {"abort ", "v", Exits},
    {"exit _exit _Exit ", "vi", Exits},
    {"malloc ", "pz", Allocates},
    {"calloc aligned_alloc ", "pzz", Allocates},
    {"realloc ", "ppz"},
    {"free ", "vp"},
    {"alloca ", "pz", AllocatesOnStack},
    {"abs ", "ii", Computes},
    {"labs imaxabs ", "ll", Computes},
    {"llabs ", "qq", Computes},
    {"isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit toascii "
     "tolower toupper putchar ",
     "ii"},

    {"memcpy memmove mempcpy ", "ppPz"},
    {"memset ", "ppiz"},
    {"memchr ", "pPiz"},
    {"memcmp bcmp ", "iPPz", Computes},
    {"bcopy ", "vPpz"},
    {"bzero ", "vpz"},
    {"strlen ", "zS", Computes},
    {"strnlen ", "zSz", Computes},
    {"strspn strcspn ", "zSS", Computes},
    {"strcmp ", "iSS", Computes},
    {"strncmp ", "iSSz", Computes},
    {"strcasecmp ", "iSS"},
    {"strncasecmp ", "iSSz"},
    {"strcpy stpcpy strcat ", "ssS"},
    {"strncpy stpncpy strncat ", "ssSz"},
    {"strchr strrchr index rindex ", "sSi"},
    {"strstr strpbrk ", "sSS"},
    {"strdup ", "sS", Allocates},
    {"strndup ", "sSz", Allocates},

    {"puts ", "iS"},
    {"fputs ", "iSp"},
    {"fputc putc ", "iip"},
    {"fwrite ", "zPzzp"},
    {"printf ", "iS.", Prints},
    {"fprintf ", "ipS.", Prints},
    {"sprintf ", "isS.", Prints},
    {"snprintf ", "iszS.", Prints},
    {"vprintf ", "iSa", Prints},
    {"vfprintf ", "ipSa", Prints},
    {"vsprintf ", "isSa", Prints},
    {"vsnprintf ", "iszSa", Prints},
    {"scanf ", "iS.", Scans},
    {"fscanf ", "ipS.", Scans},
    {"sscanf ", "iSS.", Scans},

    // What glibc's headers call under _FORTIFY_SOURCE.
    {"__memcpy_chk __memmove_chk __mempcpy_chk ", "ppPzz"},
    {"__memset_chk ", "ppizz"},
    {"__strcpy_chk __stpcpy_chk __strcat_chk ", "ssSz"},
    {"__strncpy_chk __stpncpy_chk __strncat_chk ", "ssSzz"},
    {"__sprintf_chk ", "isizS.", Prints},
    {"__snprintf_chk ", "iszizS.", Prints},
    {"__vsprintf_chk ", "isizSa", Prints},
    {"__vsnprintf_chk ", "iszizSa", Prints},

    // Each of the rest has a twin for float and one for long double.
    {"ceil fabs floor round trunc ", "RR", Computes},
    {"acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 exp10 expm1 lgamma log log10 log1p log2 logb "
     "nearbyint rint sin sinh sqrt tan tanh tgamma ",
     "RR"},
    {"copysign ", "RRR", Computes},
    {"atan2 fdim fmax fmin fmod hypot nextafter pow remainder ", "RRR"},
    {"fma ", "RRRR"},
    {"frexp ", "RRn"},
    {"modf ", "RRr"},
    {"remquo ", "RRRn"},
    {"ldexp scalbn ", "RRi"},
    {"scalbln ", "RRl"},
    {"nexttoward ", "RRL"},
    {"ilogb ", "iR"},
    {"lrint lround ", "lR"},
    {"llrint llround ", "qR"},
    {"cabs carg cimag creal ", "RC"},
    {"cacos cacosh casin casinh catan catanh ccos ccosh cexp clog conj cproj csin csinh csqrt ctan ctanh ", "CC"},
    {"cpow ", "CCC"},
});

using Table = std::unordered_map<std::string, LibraryFunction>;

Table makeTable() {
  Table table;
  for (const Family& family : families) {
    for (std::string_view rest = family.names; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      std::string name(rest.substr(0, rest.find(' ')));
      auto add = [&](const std::string& spelling, TypeKind real) {
        auto entry = table.emplace(spelling, LibraryFunction{{}, family.signature, family.behaviour, real}).first;
        entry->second.name = entry->first;
      };
      add(name, TypeKind::Double);
      if (family.signature.find_first_of("RC") == std::string_view::npos) continue;
      add(name + "f", TypeKind::Float);
      add(name + "l", TypeKind::LongDouble);
    }
  }
  return table;
}

const Type* typeOfLetter(char letter, TypeKind real, TypeTable& types) {
  auto toConst = [&](TypeKind kind) { return types.pointerTo(types.qualified(types.basic(kind), constQualifier)); };
  switch (letter) {
    case 'i': return types.basic(TypeKind::Int);
    case 'u': return types.basic(TypeKind::UnsignedInt);
    case 'l': return types.basic(TypeKind::Long);
    case 'q': return types.basic(TypeKind::LongLong);
    case 'z': return types.basic(TypeKind::UnsignedLong);
    case 'd': return types.basic(TypeKind::Double);
    case 'L': return types.basic(TypeKind::LongDouble);
    case 'p': return types.pointerTo(types.basic(TypeKind::Void));
    case 's': return types.pointerTo(types.basic(TypeKind::Char));
    case 'P': return toConst(TypeKind::Void);
    case 'S': return toConst(TypeKind::Char);
    case 'n': return types.pointerTo(types.basic(TypeKind::Int));
    case 'R': return types.basic(real);
    case 'C': return types.complexOf(types.basic(real));
    case 'r': return types.pointerTo(types.basic(real));
    default: return types.basic(TypeKind::Void);
  }
}

}  // namespace

const Type* LibraryFunction::type(TypeTable& types, const Type* vaListParameter) const {
  std::vector<const Type*> parameters;
  for (char letter : signature.substr(1)) {
    if (letter != '.') parameters.push_back(letter == 'a' ? vaListParameter : typeOfLetter(letter, real, types));
  }
  return types.function(typeOfLetter(signature.front(), real, types), parameters, signature.ends_with('.'));
}

FormatUse LibraryFunction::format() const {
  if (behaviour != Prints && behaviour != Scans) return {};
  auto position = static_cast<uint16_t>(signature.rfind('S'));
  return {behaviour == Prints ? FormatUse::Kind::Print : FormatUse::Kind::Scan, position,
          static_cast<uint16_t>(signature.ends_with('.') ? position + 1 : 0)};
}

const LibraryFunction* findLibraryFunction(std::string_view name) {
  static const Table table = makeTable();
  auto found = table.find(std::string(name));
  return found == table.end() ? nullptr : &found->second;
}

bool returnsTwiceByName(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "savectx", "vfork", "getcontext", "swapcontext"});
  return std::ranges::find(names, name) != names.end();
}

}  // namespace frontend
