// The x86-64 opcode table. Beside {N}, its templates use these fields:
//
//     {N:B}  operand N as B bytes        {N?}  operand N and a comma, only in the three-operand AVX form
//     {s}    b, w, l or q                {f}   ss, sd, ps or pd          {p}  ps or pd
//     {l}    b, w, d or q, for a lane    {v}   v, under AVX              {c}  the condition
//     {n}    a pack's suffix
//     {u}    an unpack's suffix          {table}  the jump table         {callee}  a call's destination
//     {N=}   operand N in the shape's size  {a}   rax in that size        {logic}  and, or or xor
//     {x}    s, l or t, for the x87      {N!}   like {N?}, but only for a scalar
#include "backend/x86_64/opcodes.h"

#include <vector>

namespace backend::x86_64 {
namespace {

constexpr uint32_t arithmetic = WritesFlags | ResultFlags;
constexpr uint32_t logic = arithmetic | ClearsOverflow;
constexpr uint32_t inMemory = Stores | Updates | WritesFlags;
constexpr uint32_t atomic = SideEffect | WritesFlags;

/// Reads a word of a new frame of {0} bytes at every interval of {1}, from the top down.
constexpr std::string_view probeLoop =
    "movl {0}, %r11d\n"
    "1: testq %r11, -8(%rsp,%r11)\n"
    "subq {1}, %r11\n"
    "jg 1b";

/// Likewise for the {0} bytes that it first takes, and then at the new stack pointer.
constexpr std::string_view growStack =
    "movq {0}, %r11\n"
    "subq %r11, %rsp\n"
    "1: testq %r11, (%rsp,%r11)\n"
    "subq {1}, %r11\n"
    "jg 1b\n"
    "testq %r11, (%rsp)";

/// The prefixes pad it to the length that the linker needs to put a faster sequence in its place.
constexpr std::string_view threadDynamic =
    "data16 leaq {0}@tlsgd(%rip), %rdi\n"
    ".value 0x6666\n"
    "rex64 call __tls_get_addr@PLT";

constexpr std::string_view atomicLogicLoop =
    "mov{s} ({1}), {a}\n"
    "1: movq %rax, {0}\n"
    "{logic}q {2}, {0}\n"
    "lock cmpxchg{s} {0=}, ({1})\n"
    "jne 1b\n"
    "movq %rax, {0}";

constexpr std::string_view atomicNandLoop =
    "mov{s} ({1}), {a}\n"
    "1: movq %rax, {0}\n"
    "andq {2}, {0}\n"
    "notq {0}\n"
    "lock cmpxchg{s} {0=}, ({1})\n"
    "jne 1b\n"
    "movq %rax, {0}";

constexpr std::string_view compareExchange =
    "movq {2}, %rax\n"
    "lock cmpxchg{s} {3=}, ({1})\n"
    "movq %rax, {0}";

/// C rounds towards zero. The two control words lie below the stack pointer, where no signal handler writes.
constexpr std::string_view x87Truncate =
    "fnstcw -2(%rsp)\n"
    "fnstcw -4(%rsp)\n"
    "orw $0xC00, -4(%rsp)\n"
    "fldcw -4(%rsp)\n"
    "fistpq {0}\n"
    "fldcw -2(%rsp)";

/// NaN sets the zero flag too, and the parity flag with it.
constexpr std::string_view x87Equal =
    "fucomip %st(1), %st\n"
    "fstp %st(0)\n"
    "setnp {0:1}\n"
    "je 1f\n"
    "xorl {0}, {0}\n"
    "1: movzbl {0:1}, {0}";

/// Each entry of the table is the distance from the table to a block.
constexpr std::string_view tableJump =
    "leaq {table}(%rip), %r11\n"
    "movslq (%r11,{0},4), %r10\n"
    "addq %r11, %r10\n"
    "jmp *%r10";

// clang-format off
constexpr OpcodeRow scalarRows[] = {
    {op::Imm,     "imm",      "=g i",       "mov{s} {1}, {0}",      Cheap},
    {op::FImm,    "fimm",     "=v i",       "",                     Cheap | Uniform},
    {op::Bitcast, "bitcast",  "=gv gv",     "{v}mov{l} {1}, {0}",   0, 3},
    {op::Lea,     "lea",      "=g m",       "lea{s} {1}, {0}",      NoAccess | Cheap},
    {op::Load,    "load",     "=gv m",      "mov{s} {1}, {0}",      0, 4},
    {op::LoadU8,  "load-u8",  "=g4 m1",     "movzbl {1}, {0}",      0, 4},
    {op::LoadU16, "load-u16", "=g4 m2",     "movzwl {1}, {0}",      0, 4},
    {op::LoadS8,  "load-s8",  "=g m1",      "movsb{s} {1}, {0}",    0, 4},
    {op::LoadS16, "load-s16", "=g m2",      "movsw{s} {1}, {0}",    0, 4},
    {op::LoadS32, "load-s32", "=g8 m4",     "movslq {1}, {0}",      0, 4},
    {op::Store,   "store",    "m gvi",      "mov{s} {1}, {0}",      Stores},
    {op::Zext8,   "zext8",    "=g4 gm1",    "movzbl {1}, {0}",      Cheap},
    {op::Zext16,  "zext16",   "=g4 gm2",    "movzwl {1}, {0}",      Cheap},
    {op::Zext32,  "zext32",   "=g8 gm4",    "movl {1}, {0:4}",      Cheap},
    {op::Sext8,   "sext8",    "=g gm1",     "movsb{s} {1}, {0}"},
    {op::Sext16,  "sext16",   "=g gm2",     "movsw{s} {1}, {0}"},
    {op::Sext32,  "sext32",   "=g8 gm4",    "movslq {1}, {0}"},
    {Zero,        "zero",     "=g",         "xorl {0:4}, {0:4}",    WritesFlags | Cheap},

    {op::Add,     "add",      "=g g^ gim",  "add{s} {2}, {0}",      arithmetic | Commutes},
    {op::Sub,     "sub",      "=g g^ gim",  "sub{s} {2}, {0}",      arithmetic},
    {op::Mul,     "mul",      "=g g^ gim",  "imul{s} {2}, {0}",     WritesFlags | Commutes, 3},
    {MulImm,      "mul-imm",  "=g gm i",    "imul{s} {2}, {1}, {0}", WritesFlags, 3},
    {op::And,     "and",      "=g g^ gim",  "and{s} {2}, {0}",      logic | Commutes},
    {op::Or,      "or",       "=g g^ gim",  "or{s} {2}, {0}",       logic | Commutes},
    {op::Xor,     "xor",      "=g g^ gim",  "xor{s} {2}, {0}",      logic | Commutes},
    {op::Neg,     "neg",      "=g g^",      "neg{s} {0}",           arithmetic},
    {op::Not,     "not",      "=g g^",      "not{s} {0}"},
    {op::Shl,     "shl",      "=g g^ i",    "shl{s} {2}, {0}",      arithmetic},
    {op::Shr,     "shr",      "=g g^ i",    "shr{s} {2}, {0}",      arithmetic},
    {op::Sar,     "sar",      "=g g^ i",    "sar{s} {2}, {0}",      arithmetic},
    {op::ByteSwap, "bswap",   "=g g^",      "bswap{s} {0}"},
    {op::Cmp,     "cmp",      "gm gim",     "cmp{s} {1}, {0}",      WritesFlags},
    {op::Test,    "test",     "gm gi",      "test{s} {1}, {0}",     WritesFlags},
    {op::SetCc,   "setcc",    "=g4",        "set{c} {0:1}\nmovzbl {0:1}, {0}", ReadsFlags, 2},
    {op::Select,  "select",   "=g gm g^",   "cmov{c} {1}, {0}",     ReadsFlags | Commutes},

    // These work on rax, rdx and rcx, which are fixed operands.
    {MulWideSigned,   "imul-wide",   "gm",    "imul{s} {0}",        WritesFlags, 4},
    {MulWideUnsigned, "mul-wide",    "gm",    "mul{s} {0}",         WritesFlags, 4},
    {SpreadSign,      "spread-sign", "",      "cltd"},
    {DivSigned,       "idiv",        "gm",    "idiv{s} {0}",        WritesFlags | MayTrap, 20},
    {DivUnsigned,     "div",         "gm",    "div{s} {0}",         WritesFlags | MayTrap, 20},
    {ShlByCl,         "shl-cl",      "=g g^", "shl{s} %cl, {0}",    WritesFlags},
    {ShrByCl,         "shr-cl",      "=g g^", "shr{s} %cl, {0}",    WritesFlags},
    {SarByCl,         "sar-cl",      "=g g^", "sar{s} %cl, {0}",    WritesFlags},
    {RolByCl,         "rol-cl",      "=g g^", "rol{s} %cl, {0}",    WritesFlags},
    {RorByCl,         "ror-cl",      "=g g^", "ror{s} %cl, {0}",    WritesFlags},

    {CmpNarrow,   "cmp-narrow", "m gi",     "cmp{s} {1}, {0}",      WritesFlags},
    {TestByte,    "test-byte",  "g1",       "testb {0}, {0}",       WritesFlags},
    {AddTo,       "add-to",   "m gi",       "add{s} {1}, {0}",      inMemory},
    {SubFrom,     "sub-from", "m gi",       "sub{s} {1}, {0}",      inMemory},
    {AndTo,       "and-to",   "m gi",       "and{s} {1}, {0}",      inMemory},
    {OrTo,        "or-to",    "m gi",       "or{s} {1}, {0}",       inMemory},
    {XorTo,       "xor-to",   "m gi",       "xor{s} {1}, {0}",      inMemory},

    {Push,        "push",     "g8",         "pushq {0}",            SideEffect},
    {Pop,         "pop",      "=g8",        "popq {0}",             SideEffect},
    {Probe,       "probe",    "i i",        probeLoop,              SideEffect | WritesFlags},
    {LoadGuard,   "load-guard", "=g8",      "movq %fs:40, {0}",     SideEffect},
    {op::GetStack,  "get-stack",  "=g8",    "movq %rsp, {0}",       SideEffect},
    {op::SetStack,  "set-stack",  "g8",     "movq {0}, %rsp",       SideEffect},
    {op::GrowStack, "grow-stack", "g8 i",   growStack,              SideEffect | WritesFlags},
    {op::Prefetch,  "prefetch",   "g8 i",   "",                     SideEffect},
    {op::Trap,      "trap",       "",       "ud2",                  SideEffect},

    {op::ThreadLocalExec,   "tls-local",   "=g8 s", "movq %fs:0, {0}\nleaq {1}@tpoff({0}), {0}", 0, 5},
    {op::ThreadInitialExec, "tls-initial", "=g8 s", "movq %fs:0, {0}\naddq {1}@gottpoff(%rip), {0}", WritesFlags, 5},
    {op::ThreadDynamic,     "tls-dynamic", "s",     threadDynamic,  Calls},

    {op::Call,        "call",        "gs8", "call {callee}",        Calls},
    {op::CallTwice,   "call-twice",  "s",   "call {callee}",        Calls},
    {op::TailCall,    "tail-call",   "gs8", "jmp {callee}",         Terminator},
    {op::Jump,        "jump",        "b",   "jmp {0}",              Terminator},
    {op::Branch,      "br",          "b b", "j{c} {0}",             Terminator | ReadsFlags},
    {BranchFloatEqual, "br-float",   "b b", "",                     Terminator | ReadsFlags},
    {op::JumpTable,   "jump-table",  "g8 b", tableJump,             Terminator | Variadic | WritesFlags},
    {op::Return,      "ret",         "",    "ret",                  Terminator},
    {op::Unreachable, "unreachable", "",    "ud2",                  Terminator},
};

// The processor keeps loads and stores in order, except that a load may pass an earlier store.
constexpr OpcodeRow atomicRows[] = {
    {op::LoadAcquire,     "load-acquire",     "=g8 g8",        "mov{s} ({1}), {0=}",  SideEffect},
    {op::StoreRelease,    "store-release",    "g8 g8",         "mov{s} {1=}, ({0})",  SideEffect},
    {op::StoreSequential, "store-sequential", "g8 g8",         "mov{s} {1=}, ({0})\nlock orq $0, (%rsp)", atomic},
    {op::AtomicExchange,  "atomic-exchange",  "=g8& g8 g8",    "movq {2}, {0}\nxchg{s} {0=}, ({1})", atomic},
    {op::AtomicAdd,       "atomic-add",       "=g8& g8 g8",    "movq {2}, {0}\nlock xadd{s} {0=}, ({1})", atomic},
    {op::AtomicSub,       "atomic-sub",       "=g8& g8 g8",    "imulq $-1, {2}, {0}\nlock xadd{s} {0=}, ({1})", atomic},
    {op::AtomicAnd,       "atomic-and",       "=g8& g8 g8",    atomicLogicLoop,       atomic},
    {op::AtomicOr,        "atomic-or",        "=g8& g8 g8",    atomicLogicLoop,       atomic},
    {op::AtomicXor,       "atomic-xor",       "=g8& g8 g8",    atomicLogicLoop,       atomic},
    {op::AtomicNand,      "atomic-nand",      "=g8& g8 g8",    atomicNandLoop,        atomic},
    {op::CompareExchange, "compare-exchange", "=g8& g8 g8 g8", compareExchange,       atomic},
    {op::FenceAcquireRelease, "fence-acquire-release", "",     "",                    SideEffect},
    {op::FenceSequential,     "fence-sequential",      "",     "lock orq $0, (%rsp)", atomic},
};

// These work on the x87's own stack, which the operands do not show. It is empty between two operations of the IR.
// The assembler's `fsubrp` takes the top from the value beneath it, and `fdivrp` likewise.
constexpr OpcodeRow x87Rows[] = {
    {X87Load,         "x87-load",      "m",   "fld{x} {0}",          SideEffect},
    {X87LoadInteger,  "x87-load-int",  "m8",  "fildq {0}",           SideEffect},
    {X87Store,        "x87-store",     "m",   "fstp{x} {0}",         SideEffect | Stores},
    {X87StoreInteger, "x87-store-int", "m8",  x87Truncate,           SideEffect | Stores | WritesFlags},
    {X87Add,          "x87-add",       "",    "faddp %st, %st(1)",   SideEffect},
    {X87Sub,          "x87-sub",       "",    "fsubrp %st, %st(1)",  SideEffect},
    {X87Mul,          "x87-mul",       "",    "fmulp %st, %st(1)",   SideEffect},
    {X87Div,          "x87-div",       "",    "fdivrp %st, %st(1)",  SideEffect},
    {X87Neg,          "x87-neg",       "",    "fchs",                SideEffect},
    {X87Abs,          "x87-abs",       "",    "fabs",                SideEffect},
    {X87Compare,      "x87-compare",   "",    "fucomip %st(1), %st\nfstp %st(0)", SideEffect | WritesFlags},
    {X87Equal,        "x87-equal",     "=g4", x87Equal,              SideEffect | WritesFlags},
};

// For zero, these leave their result as it was.
constexpr OpcodeRow baselineRows[] = {
    {op::LeadingZeros,  "leading-zeros",  "=g gm", "",                WritesFlags | KeepsUpper, 4},
    {op::TrailingZeros, "trailing-zeros", "=g gm", "bsf{s} {1}, {0}", WritesFlags | KeepsUpper, 3},
};

constexpr OpcodeRow bmiRows[] = {
    {ShlBy,  "shlx", "=g gm g", "shlx{s} {2}, {1}, {0}"},
    {ShrBy,  "shrx", "=g gm g", "shrx{s} {2}, {1}, {0}"},
    {SarBy,  "sarx", "=g gm g", "sarx{s} {2}, {1}, {0}"},
    {AndNot, "andn", "=g g gm", "andn{s} {2}, {1}, {0}", logic},
    {KeepLowBits, "bzhi", "=g gm g", "bzhi{s} {2}, {1}, {0}", WritesFlags},
    {Rotate, "rorx", "=g gm i", "rorx{s} {2}, {1}, {0}"},

    {op::LeadingZeros,  "leading-zeros",  "=g gm", "lzcnt{s} {1}, {0}",  WritesFlags, 3},
    {op::TrailingZeros, "trailing-zeros", "=g gm", "tzcnt{s} {1}, {0}",  WritesFlags, 3},
    {op::PopCount,      "popcount",       "=g gm", "popcnt{s} {1}, {0}", WritesFlags, 3},
};

// A conversion writes only part of its result, so it first clears that register to avoid waiting for the old value.
constexpr OpcodeRow floatRows[] = {
    {op::FAdd,  "fadd",      "=v v~ vm",   "{v}add{f} {2}, {1?}{0}",      LaneWise | Commutes, 3},
    {op::FSub,  "fsub",      "=v v~ vm",   "{v}sub{f} {2}, {1?}{0}",      LaneWise, 3},
    {op::FMul,  "fmul",      "=v v~ vm",   "{v}mul{f} {2}, {1?}{0}",      LaneWise | Commutes, 3},
    {op::FDiv,  "fdiv",      "=v v~ vm",   "{v}div{f} {2}, {1?}{0}",      LaneWise, 13},
    {op::FSqrt, "fsqrt",     "=v v",       "{v}sqrt{f} {1}, {1!}{0}",     LaneWise, 15},
    {FMin,      "fmin",      "=v v~ vm",   "{v}min{f} {2}, {1?}{0}",      LaneWise},
    {FMax,      "fmax",      "=v v~ vm",   "{v}max{f} {2}, {1?}{0}",      LaneWise},
    {FCmpMask,  "fcmp-mask", "=v v~ vm i", "{v}cmp{f} {3}, {2}, {1?}{0}", LaneWise},
    {FAnd,      "fand",      "=v v~ v",    "{v}andps {2}, {1?}{0}",       LaneWise | Commutes},
    {FAndNot,   "fandn",     "=v v~ v",    "{v}andnps {2}, {1?}{0}",      LaneWise},
    {FOr,       "for",       "=v v~ v",    "{v}orps {2}, {1?}{0}",        LaneWise | Commutes},
    {FXor,      "fxor",      "=v v~ v",    "{v}xorps {2}, {1?}{0}",       LaneWise | Commutes},
    {op::FCmp,  "fcmp",      "v vm",       "{v}ucomi{f} {1}, {0}",        WritesFlags, 3},

    {op::IntToFloat32,  "int-to-f32", "=v4 gm", "{v}xorps {0}, {0?}{0}\n{v}cvtsi2ss{s} {1}, {0?}{0}", 0, 5},
    {op::IntToFloat64,  "int-to-f64", "=v8 gm", "{v}xorps {0}, {0?}{0}\n{v}cvtsi2sd{s} {1}, {0?}{0}", 0, 5},
    {op::Float32ToInt,  "f32-to-int", "=g vm4", "{v}cvttss2si {1}, {0}",     0, 5},
    {op::Float64ToInt,  "f64-to-int", "=g vm8", "{v}cvttsd2si {1}, {0}",     0, 5},
    {op::FloatExtend,   "f32-to-f64", "=v8 v4", "{v}cvtss2sd {1}, {1?}{0}",  0, 3},
    {op::FloatTruncate, "f64-to-f32", "=v4 v8", "{v}cvtsd2ss {1}, {1?}{0}",  0, 3},
};


constexpr OpcodeRow sse2Rows[] = {
    {VAdd,             "vadd",         "=v v~ vm",   "{v}padd{l} {2}, {1?}{0}",       LaneWise | Commutes},
    {VSub,             "vsub",         "=v v~ vm",   "{v}psub{l} {2}, {1?}{0}",       LaneWise},
    {VMul,             "vmul",         "=v v~ vm",   "{v}pmull{l} {2}, {1?}{0}",      LaneWise | Commutes, 4},
    {VMulWideUnsigned, "vmul-even-u",  "=v v~ vm",   "{v}pmuludq {2}, {1?}{0}",       Commutes, 3},
    {VAnd,             "vand",         "=v v~ vm",   "{v}pand {2}, {1?}{0}",          LaneWise | Commutes},
    {VAndNot,          "vandn",        "=v v~ vm",   "{v}pandn {2}, {1?}{0}",         LaneWise},
    {VOr,              "vor",          "=v v~ vm",   "{v}por {2}, {1?}{0}",           LaneWise | Commutes},
    {VXor,             "vxor",         "=v v~ vm",   "{v}pxor {2}, {1?}{0}",          LaneWise | Commutes},
    {VShl,             "vshl",         "=v v~ i",    "{v}psll{l} {2}, {1?}{0}",       LaneWise},
    {VShr,             "vshr",         "=v v~ i",    "{v}psrl{l} {2}, {1?}{0}",       LaneWise},
    {VSar,             "vsar",         "=v v~ i",    "{v}psra{l} {2}, {1?}{0}",       LaneWise},
    {VEqual,           "vcmp-eq",      "=v v~ vm",   "{v}pcmpeq{l} {2}, {1?}{0}",     LaneWise | Commutes},
    {VGreater,         "vcmp-gt",      "=v v~ vm",   "{v}pcmpgt{l} {2}, {1?}{0}",     LaneWise},
    {VIntToFloat,      "vint-to-f32",  "=v vm",      "{v}cvtdq2ps {1}, {0}",          LaneWise, 3},
    {VFloatToInt,      "vf32-to-int",  "=v vm",      "{v}cvttps2dq {1}, {0}",         LaneWise, 3},
    // The shape of these six is that of the wider lanes.
    {VFloatExtend,     "vf32-to-f64",  "=v vm16",    "{v}cvtps2pd {1}, {0}",          0, 4},
    {VIntToDouble,     "vint-to-f64",  "=v vm16",    "{v}cvtdq2pd {1}, {0}",          0, 4},
    {VFloatTruncate,   "vf64-to-f32",  "=v16 v",     "{v}cvtpd2ps {1}, {0}",          0, 5},
    {VDoubleToInt,     "vf64-to-int",  "=v16 v",     "{v}cvttpd2dq {1}, {0}",         0, 5},
    {PackSigned,       "pack-signed",  "=v v~ vm",   "{v}packss{n} {2}, {1?}{0}"},
    {PackUnsigned,     "pack-unsigned", "=v v~ vm",  "{v}packus{n} {2}, {1?}{0}"},
    {SignBits,         "sign-bits",    "=g4 v",      "{v}pmovmskb {1}, {0}",          0, 3},
    {SplatLow,         "splat-low",    "=v vl i",    "{v}pshufd {2}, {1}, {0}"},
    {ShuffleDwords,    "pshufd",       "=v vm i",    "{v}pshufd {2}, {1}, {0}"},
    {ShuffleTwo,       "shufps",       "=v v~ vm i", "{v}shufps {3}, {2}, {1?}{0}"},
    {UnpackLow,        "unpack-low",   "=v v~ vm",   "{v}punpckl{u} {2}, {1?}{0}"},
    {UnpackHigh,       "unpack-high",  "=v v~ vm",   "{v}punpckh{u} {2}, {1?}{0}"},
};

constexpr OpcodeRow avx2Rows[] = {
    {FBlend,         "fblend",       "=v v v v",   "vblendv{p} {3}, {2}, {1}, {0}",  LaneWise},
    {op::FFloor,     "ffloor",       "=v v",       "vround{f} $9, {1}, {1!}{0}",     LaneWise, 4},
    {op::FCeil,      "fceil",        "=v v",       "vround{f} $10, {1}, {1!}{0}",    LaneWise, 4},
    {op::FRoundToZero, "fround-to-zero", "=v v",   "vround{f} $11, {1}, {1!}{0}",    LaneWise, 4},
    {VMulWideSigned, "vmul-even-s",  "=v v vm",    "vpmuldq {2}, {1}, {0}",          Commutes, 3},
    {VShlBy,         "vshl-by",      "=v v vm",    "vpsllv{l} {2}, {1}, {0}",        LaneWise},
    {VShrBy,         "vshr-by",      "=v v vm",    "vpsrlv{l} {2}, {1}, {0}",        LaneWise},
    {VSarBy,         "vsar-by",      "=v v vm",    "vpsrav{l} {2}, {1}, {0}",        LaneWise},
    {VMinSigned,     "vsmin",        "=v v vm",    "vpmins{l} {2}, {1}, {0}",        LaneWise | Commutes},
    {VMaxSigned,     "vsmax",        "=v v vm",    "vpmaxs{l} {2}, {1}, {0}",        LaneWise | Commutes},
    {VMinUnsigned,   "vumin",        "=v v vm",    "vpminu{l} {2}, {1}, {0}",        LaneWise | Commutes},
    {VMaxUnsigned,   "vumax",        "=v v vm",    "vpmaxu{l} {2}, {1}, {0}",        LaneWise | Commutes},
    {VAbs,           "vabs",         "=v vm",      "vpabs{l} {1}, {0}",              LaneWise},
    {VBlend,         "vblend",       "=v v vm v",  "vpblendvb {3}, {2}, {1}, {0}",   LaneWise},
    {VBlendDwords,   "vpblendd",     "=v v vm i",  "vpblendd {3}, {2}, {1}, {0}"},
    {VZeroExtend,    "vzext",        "=v32 vm16",  "vpmovzx{u} {1}, {0}",            0, 3},
    {VSignExtend,    "vsext",        "=v32 vm16",  "vpmovsx{u} {1}, {0}",            0, 3},
    {ShuffleBytes,   "pshufb",       "=v v vm",    "vpshufb {2}, {1}, {0}"},
    {JoinHalves,     "join-halves",  "=v32 v16 v16", "vinserti128 $1, {2}, {1=}, {0}"},
    {Broadcast,      "splat",        "=v vml",     "vpbroadcast{l} {1}, {0}",        Uniform, 2},
    {PermuteDwords,  "vpermd",       "=v v vm",    "vpermd {2}, {1}, {0}",           0, 5},
    {PermuteQwords,  "vpermq",       "=v vm i",    "vpermq {2}, {1}, {0}",           0, 4},
    {PermuteHalves,  "vperm2i128",   "=v v vm i",  "vperm2i128 {3}, {2}, {1}, {0}",  0, 3},
    {UpperHalf,      "upper-half",   "=v16 v32",   "vextracti128 $1, {1}, {0}",      0, 3},
    {ZeroUpper,      "vzeroupper",   "",           "vzeroupper",                     SideEffect},
};
// clang-format on

/// Without AVX, an instruction overwrites its first input, and a packed memory operand must be aligned.
void addLegacy(OpcodeTable& table, std::span<const OpcodeRow> rows) {
  std::vector<OpcodeRow> legacy(rows.begin(), rows.end());
  for (OpcodeRow& row : legacy) row.traits |= Aligned;
  table.add(legacy, true);
}

}  // namespace

void addOpcodes(OpcodeTable& table, bool hasAvx2) {
  table.add(scalarRows);
  table.add(atomicRows);
  table.add(x87Rows);
  if (hasAvx2) {
    table.add(bmiRows);
    table.add(floatRows);
    table.add(sse2Rows);
    table.add(avx2Rows);
  } else {
    table.add(baselineRows);
    addLegacy(table, floatRows);
    addLegacy(table, sse2Rows);
  }
}

}  // namespace backend::x86_64
