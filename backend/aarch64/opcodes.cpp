// The AArch64 opcode table. Beside {N}, its templates use these fields:
//
//     {N:B}  operand N as B bytes             {Nz}  the zero register for an immediate 0
//     {Nb}   a vector as bytes                {Nh}  the low half of a vector    {Nw}  a vector of double-width lanes
//     {Ne}   a vector, ready for a [lane]     {Nt}  a tuple
//     {N#}   a bare number                    {Nf}  the bits as a float         {Na}  an address's symbol and offset
//     {N-}   a number, negated                {Nv}  a number for `movi`         {N+}  an address as base, offset
//     {c}    the condition                    {n}   the registers in a tuple    {table}  the jump table
//     {N=}   operand N for an access of the shape's size, and {=} x17 likewise    {s}  b or h, for such an access
//     {update}  add, sub, and, orr or eor
#include "backend/aarch64/opcodes.h"

namespace backend::aarch64 {
namespace {

constexpr uint32_t setsFlags = WritesFlags | ResultFlags;

/// Reads a word of a new frame at every interval of {0}, from the offset in x16 down.
constexpr std::string_view probeLoop =
    "1: ldr xzr, [sp, x16]\n"
    "subs x16, x16, {0}\n"
    "b.gt 1b";

/// Likewise for the {0} bytes that it first takes, at every interval of {1}, and then at the new stack pointer.
constexpr std::string_view growStack =
    "mov x16, {0}\n"
    "sub sp, sp, x16\n"
    "1: ldr xzr, [sp, x16]\n"
    "subs x16, x16, {1}\n"
    "b.gt 1b\n"
    "ldr xzr, [sp]";

constexpr std::string_view threadLocalExec =
    "mrs {0}, tpidr_el0\n"
    "add {0}, {0}, #:tprel_hi12:{1}, lsl #12\n"
    "add {0}, {0}, #:tprel_lo12_nc:{1}";

constexpr std::string_view threadInitialExec =
    "adrp {0}, :gottprel:{1}\n"
    "ldr {0}, [{0}, #:gottprel_lo12:{1}]\n"
    "mrs x16, tpidr_el0\n"
    "add {0}, {0}, x16";

/// The loader's function gives the variable's distance from the thread pointer.
constexpr std::string_view threadDynamic =
    "adrp x0, :tlsdesc:{0}\n"
    "ldr x1, [x0, #:tlsdesc_lo12:{0}]\n"
    "add x0, x0, :tlsdesc_lo12:{0}\n"
    ".tlsdesccall {0}\n"
    "blr x1\n"
    "mrs x1, tpidr_el0\n"
    "add x0, x1, x0";

// A loop stays one instruction to the end, because a spill inside it would make its store fail for ever.
constexpr std::string_view exchangeLoop =
    "1: ldaxr{s} {0=}, [{1}]\n"
    "stlxr{s} w16, {2=}, [{1}]\n"
    "cbnz w16, 1b";

constexpr std::string_view updateLoop =
    "1: ldaxr{s} {0=}, [{1}]\n"
    "{update} x17, {0}, {2}\n"
    "stlxr{s} w16, {=}, [{1}]\n"
    "cbnz w16, 1b";

constexpr std::string_view nandLoop =
    "1: ldaxr{s} {0=}, [{1}]\n"
    "and x17, {0}, {2}\n"
    "mvn x17, x17\n"
    "stlxr{s} w16, {=}, [{1}]\n"
    "cbnz w16, 1b";

constexpr std::string_view compareExchangeLoop =
    "1: ldaxr{s} {0=}, [{1}]\n"
    "cmp {0}, {2}\n"
    "b.ne 2f\n"
    "stlxr{s} w16, {3=}, [{1}]\n"
    "cbnz w16, 1b\n"
    "2:";

/// Each entry of the table is the distance from the table to a block.
constexpr std::string_view tableJump =
    "adrp x16, {table}\n"
    "add x16, x16, :lo12:{table}\n"
    "ldrsw x17, [x16, {0}, lsl #2]\n"
    "add x16, x16, x17\n"
    "br x16";

// Latencies are those of the Cortex-A53.
// clang-format off
constexpr OpcodeRow scalarRows[] = {
    {op::Imm,       "imm",        "=g i",        "mov {0}, {1}",             Cheap},
    {Movk,          "movk",       "=g g^ i i",   "movk {0}, {2}, lsl {3}"},
    {op::FImm,      "fimm",       "=v i",        "fmov {0}, {1f}",           Cheap | Uniform, 3},
    {op::Bitcast,   "bitcast",    "=gv gv",      "fmov {0}, {1}",            0, 3},
    {Page,          "page",       "=g8 m",       "adrp {0}, {1a}",           NoAccess | Cheap},
    {op::Lea,       "lea",        "=g m",        "",                         NoAccess | Cheap},
    {op::Load,      "load",       "=gv m",       "ldr {0}, {1}",             0, 3},
    {op::LoadU8,    "load-u8",    "=g4 m1",      "ldrb {0}, {1}",            0, 3},
    {op::LoadU16,   "load-u16",   "=g4 m2",      "ldrh {0}, {1}",            0, 3},
    {op::LoadS8,    "load-s8",    "=g m1",       "ldrsb {0}, {1}",           0, 3},
    {op::LoadS16,   "load-s16",   "=g m2",       "ldrsh {0}, {1}",           0, 3},
    {op::LoadS32,   "load-s32",   "=g8 m4",      "ldrsw {0}, {1}",           0, 3},
    {op::Store,     "store",      "m gvi",       "str {1z}, {0}",            Stores},
    {op::LoadPair,  "load-pair",  "=gv =gv m",   "ldp {0}, {1}, {2}",        0, 4},
    {op::StorePair, "store-pair", "m gvi gvi",   "stp {1z}, {2z}, {0}",      Stores},
    {op::Zext8,     "zext8",      "=g4 g1",      "uxtb {0}, {1}"},
    {op::Zext16,    "zext16",     "=g4 g2",      "uxth {0}, {1}"},
    {op::Zext32,    "zext32",     "=g8 g4",      "mov {0:4}, {1}",           Cheap},
    {op::Sext8,     "sext8",      "=g g1",       "sxtb {0}, {1}"},
    {op::Sext16,    "sext16",     "=g g2",       "sxth {0}, {1}"},
    {op::Sext32,    "sext32",     "=g8 g4",      "sxtw {0}, {1}"},

    {AddS,     "adds",     "=g g gi",    "adds {0}, {1}, {2}",          setsFlags | Commutes},
    {SubS,     "subs",     "=g g gi",    "subs {0}, {1}, {2}",          setsFlags},
    {AndS,     "ands",     "=g g gi",    "ands {0}, {1}, {2}",          setsFlags | Commutes | ClearsOverflow},
    {op::Add,  "add",      "=g g gi",    "add {0}, {1}, {2}",           Commutes, 1, AddS},
    {op::Sub,  "sub",      "=g g gi",    "sub {0}, {1}, {2}",           0, 1, SubS},
    {op::And,  "and",      "=g g gi",    "and {0}, {1}, {2}",           Commutes, 1, AndS},
    {op::Or,   "or",       "=g g gi",    "orr {0}, {1}, {2}",           Commutes},
    {op::Xor,  "xor",      "=g g gi",    "eor {0}, {1}, {2}",           Commutes},
    {Bic,      "bic",      "=g g g",     "bic {0}, {1}, {2}"},
    {BicAsr,   "bic-asr",  "=g g g i",   "bic {0}, {1}, {2}, asr {3}",  0, 2},
    {Orn,      "orn",      "=g g g",     "orn {0}, {1}, {2}"},
    {op::Neg,  "neg",      "=g g",       "neg {0}, {1}"},
    {op::Not,  "not",      "=g g",       "mvn {0}, {1}"},
    {op::Shl,  "shl",      "=g g gi",    "lsl {0}, {1}, {2}"},
    {op::Shr,  "shr",      "=g g gi",    "lsr {0}, {1}, {2}"},
    {op::Sar,  "sar",      "=g g gi",    "asr {0}, {1}, {2}"},
    {op::LeadingZeros,  "leading-zeros",  "=g g", "clz {0}, {1}"},
    {op::TrailingZeros, "trailing-zeros", "=g g", "rbit {0}, {1}\nclz {0}, {0}", 0, 2},
    {op::ByteSwap,      "bswap",          "=g g", "rev {0}, {1}"},
    {CountOnes,         "count-ones",     "=v8 v8", "cnt {0b}, {1b}\naddv {0:1}, {0b}", 0, 6},
    {Rotate,   "ror",      "=g g gi",    "ror {0}, {1}, {2}"},
    {Ubfx,     "ubfx",     "=g g i i",   "ubfx {0}, {1}, {2}, {3}"},
    {Sbfiz,    "sbfiz",    "=g8 g4 i",   "sbfiz {0}, {1:8}, {2}, #32"},
    {AddLsl,   "add-lsl",  "=g g g i",   "add {0}, {1}, {2}, lsl {3}",  0, 2},
    {AddLsr,   "add-lsr",  "=g g g i",   "add {0}, {1}, {2}, lsr {3}",  0, 2},
    {AddAsr,   "add-asr",  "=g g g i",   "add {0}, {1}, {2}, asr {3}",  0, 2},
    {SubLsl,   "sub-lsl",  "=g g g i",   "sub {0}, {1}, {2}, lsl {3}",  0, 2},
    {SubLsr,   "sub-lsr",  "=g g g i",   "sub {0}, {1}, {2}, lsr {3}",  0, 2},
    {SubAsr,   "sub-asr",  "=g g g i",   "sub {0}, {1}, {2}, asr {3}",  0, 2},
    {AndLsl,   "and-lsl",  "=g g g i",   "and {0}, {1}, {2}, lsl {3}",  0, 2},
    {AndLsr,   "and-lsr",  "=g g g i",   "and {0}, {1}, {2}, lsr {3}",  0, 2},
    {AndAsr,   "and-asr",  "=g g g i",   "and {0}, {1}, {2}, asr {3}",  0, 2},
    {OrLsl,    "or-lsl",   "=g g g i",   "orr {0}, {1}, {2}, lsl {3}",  0, 2},
    {OrLsr,    "or-lsr",   "=g g g i",   "orr {0}, {1}, {2}, lsr {3}",  0, 2},
    {OrAsr,    "or-asr",   "=g g g i",   "orr {0}, {1}, {2}, asr {3}",  0, 2},
    {XorLsl,   "xor-lsl",  "=g g g i",   "eor {0}, {1}, {2}, lsl {3}",  0, 2},
    {XorLsr,   "xor-lsr",  "=g g g i",   "eor {0}, {1}, {2}, lsr {3}",  0, 2},
    {XorAsr,   "xor-asr",  "=g g g i",   "eor {0}, {1}, {2}, asr {3}",  0, 2},
    {AddSxtw,  "add-sxtw", "=g8 g8 g4 i", "add {0}, {1}, {2}, sxtw {3}", 0, 2},
    {AddUxtw,  "add-uxtw", "=g8 g8 g4 i", "add {0}, {1}, {2}, uxtw {3}", 0, 2},
    {SubSxtw,  "sub-sxtw", "=g8 g8 g4 i", "sub {0}, {1}, {2}, sxtw {3}", 0, 2},
    {SubUxtw,  "sub-uxtw", "=g8 g8 g4 i", "sub {0}, {1}, {2}, uxtw {3}", 0, 2},

    {op::Mul,  "mul",      "=g g g",       "mul {0}, {1}, {2}",          Commutes, 3},
    {Madd,     "madd",     "=g g g g",     "madd {0}, {1}, {2}, {3}",    0, 3},
    {Msub,     "msub",     "=g g g g",     "msub {0}, {1}, {2}, {3}",    0, 3},
    {Smull,    "smull",    "=g8 g4 g4",    "smull {0}, {1}, {2}",        Commutes, 3},
    {Umull,    "umull",    "=g8 g4 g4",    "umull {0}, {1}, {2}",        Commutes, 3},
    {Smaddl,   "smaddl",   "=g8 g4 g4 g8", "smaddl {0}, {1}, {2}, {3}",  0, 3},
    {Smsubl,   "smsubl",   "=g8 g4 g4 g8", "smsubl {0}, {1}, {2}, {3}",  0, 3},
    {Umaddl,   "umaddl",   "=g8 g4 g4 g8", "umaddl {0}, {1}, {2}, {3}",  0, 3},
    {Umsubl,   "umsubl",   "=g8 g4 g4 g8", "umsubl {0}, {1}, {2}, {3}",  0, 3},
    {Smulh,    "smulh",    "=g8 g8 g8",    "smulh {0}, {1}, {2}",        Commutes, 6},
    {Umulh,    "umulh",    "=g8 g8 g8",    "umulh {0}, {1}, {2}",        Commutes, 6},
    {Sdiv,     "sdiv",     "=g g g",       "sdiv {0}, {1}, {2}",         0, 12},
    {Udiv,     "udiv",     "=g g g",       "udiv {0}, {1}, {2}",         0, 12},

    {op::Cmp,    "cmp",    "g gi",       "cmp {0}, {1}",                WritesFlags},
    {op::Test,   "test",   "g gi",       "tst {0}, {1}",                WritesFlags},
    {Ccmp,       "ccmp",   "g gi i",     "ccmp {0}, {1}, {2}, {c}",     WritesFlags | ReadsFlags},
    {op::SetCc,  "setcc",  "=g4",        "cset {0}, {c}",               ReadsFlags},
    {op::Select, "select", "=g gi gi",   "csel {0}, {1z}, {2z}, {c}",   ReadsFlags | Commutes},
    {Csinc,      "csinc",  "=g gi gi",   "csinc {0}, {1z}, {2z}, {c}",  ReadsFlags},
    {Csneg,      "csneg",  "=g gi gi",   "csneg {0}, {1z}, {2z}, {c}",  ReadsFlags},
    {Csinv,      "csinv",  "=g gi gi",   "csinv {0}, {1z}, {2z}, {c}",  ReadsFlags},

    {Probe,           "probe",       "i",       probeLoop,              SideEffect | WritesFlags},
    {op::GetStack,    "get-stack",   "=g8",     "mov {0}, sp",          SideEffect},
    {op::SetStack,    "set-stack",   "g8",      "mov sp, {0}",          SideEffect},
    {op::GrowStack,   "grow-stack",  "g8 i",    growStack,              SideEffect | WritesFlags},
    {op::Prefetch,    "prefetch",    "g8 i",    "",                     SideEffect},
    {op::Trap,        "trap",        "",        "brk #1",               SideEffect},
    {op::ThreadLocalExec,   "tls-local",   "=g8 s", threadLocalExec,    0, 4},
    {op::ThreadInitialExec, "tls-initial", "=g8 s", threadInitialExec,  0, 6},
    {op::ThreadDynamic,     "tls-dynamic", "s",     threadDynamic,      Calls},
    {op::CallTwice,   "call-twice",  "s",       "bl {0}",               Calls},
    {op::Call,        "call",        "gs8",     "bl {0}",               Calls},
    {op::TailCall,    "tail-call",   "gs8",     "b {0}",                Terminator},
    {op::Jump,        "jump",        "b",       "b {0}",                Terminator},
    {op::Branch,      "br",          "b b",     "b.{c} {0}",            Terminator | ReadsFlags},
    {op::BranchZero,  "br-zero",     "g b b",   "cbz {0}, {1}",         Terminator | Conditional},
    {op::BranchBit,   "br-bit",      "g i b b", "tbz {0}, {1}, {2}",    Terminator | Conditional},
    {op::JumpTable,   "jump-table",  "g8 b",    tableJump,              Terminator | Variadic},
    {op::Return,      "ret",         "",        "ret",                  Terminator},
    {op::Unreachable, "unreachable", "",        "brk #1",               Terminator},
};

constexpr OpcodeRow atomicRows[] = {
    {op::LoadAcquire,     "load-acquire",     "=g8 g8",        "ldar{s} {0=}, [{1}]", SideEffect},
    {op::StoreRelease,    "store-release",    "g8 g8",         "stlr{s} {1=}, [{0}]", SideEffect},
    {op::StoreSequential, "store-sequential", "g8 g8",         "stlr{s} {1=}, [{0}]", SideEffect},
    {op::AtomicExchange,  "atomic-exchange",  "=g8& g8 g8",    exchangeLoop,          SideEffect},
    {op::AtomicAdd,       "atomic-add",       "=g8& g8 g8",    updateLoop,            SideEffect},
    {op::AtomicSub,       "atomic-sub",       "=g8& g8 g8",    updateLoop,            SideEffect},
    {op::AtomicAnd,       "atomic-and",       "=g8& g8 g8",    updateLoop,            SideEffect},
    {op::AtomicOr,        "atomic-or",        "=g8& g8 g8",    updateLoop,            SideEffect},
    {op::AtomicXor,       "atomic-xor",       "=g8& g8 g8",    updateLoop,            SideEffect},
    {op::AtomicNand,      "atomic-nand",      "=g8& g8 g8",    nandLoop,              SideEffect},
    {op::CompareExchange, "compare-exchange", "=g8& g8 g8 g8", compareExchangeLoop,   SideEffect | WritesFlags},
    {op::FenceAcquireRelease, "fence-acquire-release", "",     "dmb ish",             SideEffect},
    {op::FenceSequential,     "fence-sequential",      "",     "dmb ish",             SideEffect},
};

constexpr OpcodeRow floatRows[] = {
    {op::FAdd,  "fadd",    "=v v v",  "fadd {0}, {1}, {2}",        LaneWise | Commutes, 4},
    {op::FSub,  "fsub",    "=v v v",  "fsub {0}, {1}, {2}",        LaneWise, 4},
    {op::FMul,  "fmul",    "=v v v",  "fmul {0}, {1}, {2}",        LaneWise | Commutes, 4},
    {op::FDiv,  "fdiv",    "=v v v",  "fdiv {0}, {1}, {2}",        LaneWise, 18},
    {op::FSqrt, "fsqrt",   "=v v",    "fsqrt {0}, {1}",            LaneWise, 18},
    {op::FFloor, "ffloor", "=v v",    "frintm {0}, {1}",           LaneWise, 4},
    {op::FCeil, "fceil",   "=v v",    "frintp {0}, {1}",           LaneWise, 4},
    {op::FRoundToZero, "fround-to-zero", "=v v", "frintz {0}, {1}", LaneWise, 4},
    {FNeg,      "fneg",    "=v v",    "fneg {0}, {1}",             LaneWise, 3},
    {FAbs,      "fabs",    "=v v",    "fabs {0}, {1}",             LaneWise, 3},
    {op::FCmp,  "fcmp",    "v vi",    "fcmp {0}, {1f}",            WritesFlags, 3},
    {FSelect,   "fselect", "=v v v",  "fcsel {0}, {1}, {2}, {c}",  ReadsFlags | Commutes, 3},

    {op::IntToFloat32,  "int-to-f32",  "=v4 g",  "scvtf {0}, {1}",  0, 4},
    {op::IntToFloat64,  "int-to-f64",  "=v8 g",  "scvtf {0}, {1}",  0, 4},
    {UnsignedToFloat32, "uint-to-f32", "=v4 g",  "ucvtf {0}, {1}",  0, 4},
    {UnsignedToFloat64, "uint-to-f64", "=v8 g",  "ucvtf {0}, {1}",  0, 4},
    {op::Float32ToInt,  "f32-to-int",  "=g v4",  "fcvtzs {0}, {1}", 0, 4},
    {op::Float64ToInt,  "f64-to-int",  "=g v8",  "fcvtzs {0}, {1}", 0, 4},
    {Float32ToUnsigned, "f32-to-uint", "=g v4",  "fcvtzu {0}, {1}", 0, 4},
    {Float64ToUnsigned, "f64-to-uint", "=g v8",  "fcvtzu {0}, {1}", 0, 4},
    {op::FloatExtend,   "f32-to-f64",  "=v8 v4", "fcvt {0}, {1}",   0, 4},
    {op::FloatTruncate, "f64-to-f32",  "=v4 v8", "fcvt {0}, {1}",   0, 4},
};

constexpr OpcodeRow vectorRows[] = {
    {VAdd,         "vadd",       "=v v v",        "add {0}, {1}, {2}",           LaneWise | Commutes, 3},
    {VSub,         "vsub",       "=v v v",        "sub {0}, {1}, {2}",           LaneWise, 3},
    {VMul,         "vmul",       "=v v v",        "mul {0}, {1}, {2}",           LaneWise | Commutes, 4},
    {VMla,         "vmla",       "=v v^ v v",     "mla {0}, {2}, {3}",           LaneWise, 4},
    {VMls,         "vmls",       "=v v^ v v",     "mls {0}, {2}, {3}",           LaneWise, 4},
    // These multiply every lane by one scalar.
    {VMulByLane,   "vmul-by",    "=v v vl",       "mul {0}, {1}, {2e}[0]",       LaneWise, 4},
    {VMlaByLane,   "vmla-by",    "=v v^ v vl",    "mla {0}, {2}, {3e}[0]",       LaneWise, 4},
    {VMlsByLane,   "vmls-by",    "=v v^ v vl",    "mls {0}, {2}, {3e}[0]",       LaneWise, 4},
    {VFMulByLane,  "fmul-by",    "=v v vl",       "fmul {0}, {1}, {2e}[0]",      LaneWise, 4},
    {VSmull,       "vsmull",     "=v v v",        "smull {0w}, {1h}, {2h}",      Commutes, 4},
    {VSmull2,      "vsmull2",    "=v v v",        "smull2 {0w}, {1}, {2}",       Commutes, 4},
    {VUmull,       "vumull",     "=v v v",        "umull {0w}, {1h}, {2h}",      Commutes, 4},
    {VUmull2,      "vumull2",    "=v v v",        "umull2 {0w}, {1}, {2}",       Commutes, 4},
    {VSaddl,       "vsaddl",     "=v v v",        "saddl {0w}, {1h}, {2h}",      0, 3},
    {VSaddl2,      "vsaddl2",    "=v v v",        "saddl2 {0w}, {1}, {2}",       0, 3},
    {VUaddl,       "vuaddl",     "=v v v",        "uaddl {0w}, {1h}, {2h}",      0, 3},
    {VUaddl2,      "vuaddl2",    "=v v v",        "uaddl2 {0w}, {1}, {2}",       0, 3},
    {VSsubl,       "vssubl",     "=v v v",        "ssubl {0w}, {1h}, {2h}",      0, 3},
    {VSsubl2,      "vssubl2",    "=v v v",        "ssubl2 {0w}, {1}, {2}",       0, 3},
    {VUsubl,       "vusubl",     "=v v v",        "usubl {0w}, {1h}, {2h}",      0, 3},
    {VUsubl2,      "vusubl2",    "=v v v",        "usubl2 {0w}, {1}, {2}",       0, 3},
    {VSaddw,       "vsaddw",     "=v v v",        "saddw {0w}, {1w}, {2h}",      0, 3},
    {VSaddw2,      "vsaddw2",    "=v v v",        "saddw2 {0w}, {1w}, {2}",      0, 3},
    {VUaddw,       "vuaddw",     "=v v v",        "uaddw {0w}, {1w}, {2h}",      0, 3},
    {VUaddw2,      "vuaddw2",    "=v v v",        "uaddw2 {0w}, {1w}, {2}",      0, 3},
    {VSxtl,        "vsxtl",      "=v v",          "sxtl {0w}, {1h}",             0, 3},
    {VSxtl2,       "vsxtl2",     "=v v",          "sxtl2 {0w}, {1}",             0, 3},
    {VUxtl,        "vuxtl",      "=v v",          "uxtl {0w}, {1h}",             0, 3},
    {VUxtl2,       "vuxtl2",     "=v v",          "uxtl2 {0w}, {1}",             0, 3},
    {VSqdmulh,     "vsqdmulh",   "=v v v",        "sqdmulh {0}, {1}, {2}",       LaneWise | Commutes, 4},
    {VNeg,         "vneg",       "=v v",          "neg {0}, {1}",                LaneWise, 3},
    {VAbs,         "vabs",       "=v v",          "abs {0}, {1}",                LaneWise, 3},
    {VAnd,         "vand",       "=v v v",        "and {0b}, {1b}, {2b}",        LaneWise | Commutes, 2},
    {VBic,         "vbic",       "=v v v",        "bic {0b}, {1b}, {2b}",        LaneWise, 2},
    {VOr,          "vor",        "=v v v",        "orr {0b}, {1b}, {2b}",        LaneWise | Commutes, 2},
    {VXor,         "vxor",       "=v v v",        "eor {0b}, {1b}, {2b}",        LaneWise | Commutes, 2},
    {VNot,         "vnot",       "=v v",          "mvn {0b}, {1b}",              LaneWise, 2},
    {VShl,         "vshl",       "=v v i",        "shl {0}, {1}, {2}",           LaneWise, 3},
    {VShr,         "vshr",       "=v v i",        "ushr {0}, {1}, {2}",          LaneWise, 3},
    {VSar,         "vsar",       "=v v i",        "sshr {0}, {1}, {2}",          LaneWise, 3},
    {VUsra,        "vusra",      "=v v^ v i",     "usra {0}, {2}, {3}",          LaneWise, 4},
    {VSsra,        "vssra",      "=v v^ v i",     "ssra {0}, {2}, {3}",          LaneWise, 4},
    {VUshl,        "vushl",      "=v v v",        "ushl {0}, {1}, {2}",          LaneWise, 3},
    {VSshl,        "vsshl",      "=v v v",        "sshl {0}, {1}, {2}",          LaneWise, 3},
    {VMinSigned,   "vsmin",      "=v v v",        "smin {0}, {1}, {2}",          LaneWise | Commutes, 3},
    {VMaxSigned,   "vsmax",      "=v v v",        "smax {0}, {1}, {2}",          LaneWise | Commutes, 3},
    {VMinUnsigned, "vumin",      "=v v v",        "umin {0}, {1}, {2}",          LaneWise | Commutes, 3},
    {VMaxUnsigned, "vumax",      "=v v v",        "umax {0}, {1}, {2}",          LaneWise | Commutes, 3},
    {VEqual,       "vcmp-eq",    "=v v v",        "cmeq {0}, {1}, {2}",          LaneWise | Commutes, 3},
    {VGreater,     "vcmp-gt",    "=v v v",        "cmgt {0}, {1}, {2}",          LaneWise, 3},
    {VGreaterEq,   "vcmp-ge",    "=v v v",        "cmge {0}, {1}, {2}",          LaneWise, 3},
    {VAbove,       "vcmp-ugt",   "=v v v",        "cmhi {0}, {1}, {2}",          LaneWise, 3},
    {VAboveEq,     "vcmp-uge",   "=v v v",        "cmhs {0}, {1}, {2}",          LaneWise, 3},
    {VTest,        "vtest",      "=v v v",        "cmtst {0}, {1}, {2}",         LaneWise | Commutes, 3},
    {VFEqual,      "vfcmp-eq",   "=v v v",        "fcmeq {0}, {1}, {2}",         LaneWise | Commutes, 4},
    {VFGreater,    "vfcmp-gt",   "=v v v",        "fcmgt {0}, {1}, {2}",         LaneWise, 4},
    {VFGreaterEq,  "vfcmp-ge",   "=v v v",        "fcmge {0}, {1}, {2}",         LaneWise, 4},
    {VBsl,         "vbsl",       "=v v^ v v",     "bsl {0b}, {2b}, {3b}",        LaneWise, 2},
    {VBit,         "vbit",       "=v v^ v v",     "bit {0b}, {2b}, {3b}",        LaneWise, 2},

    {VSignedToFloat,   "vint-to-float",  "=v v",  "scvtf {0}, {1}",              LaneWise, 4},
    {VUnsignedToFloat, "vuint-to-float", "=v v",  "ucvtf {0}, {1}",              LaneWise, 4},
    {VFloatToSigned,   "vfloat-to-int",  "=v v",  "fcvtzs {0}, {1}",             LaneWise, 4},
    {VFloatToUnsigned, "vfloat-to-uint", "=v v",  "fcvtzu {0}, {1}",             LaneWise, 4},
    {VFloatExtend,     "vf32-to-f64",    "=v v",  "fcvtl {0w}, {1h}",            0, 4},
    {VFloatExtend2,    "vf32-to-f64-2",  "=v v",  "fcvtl2 {0w}, {1}",            0, 4},
    {VFloatTruncate,   "vf64-to-f32",    "=v& v v", "fcvtn {0h}, {1w}\nfcvtn2 {0}, {2w}", 0, 8},

    {Dup,          "splat",      "=v gl",         "dup {0}, {1}",                Uniform, 4},
    {DupLane,      "splat-lane", "=v vml",        "dup {0}, {1e}[0]",            Uniform, 2},
    {Umov,         "extract",    "=gvl v i",      "mov {0}, {1e}[{2#}]",         KeepsUpper | ReadsLane, 3},
    {Ins,          "ins",        "=v v^ gl i",    "mov {0e}[{3#}], {2}",         0, 3},
    {InsLane,      "ins-lane",   "=v v^ vl i",    "mov {0e}[{3#}], {2e}[0]",     0, 2},
    {Ext,          "ext",        "=v v v i",      "ext {0b}, {1b}, {2b}, {3}",   0, 2},
    {Umaxp,        "umaxp",      "=v v v",        "umaxp {0b}, {1b}, {2b}",      0, 3},
    {Uzp1,         "uzp1",       "=v v v",        "uzp1 {0}, {1}, {2}",          0, 2},
    {Uzp2,         "uzp2",       "=v v v",        "uzp2 {0}, {1}, {2}",          0, 2},
    {Tbl,          "tbl",        "=v v v",        "tbl {0b}, {1t}, {2b}",        0, 3},
    {Addv,         "addv",       "=vl v",         "addv {0}, {1}",               0, 4},
    {Addp,         "addp",       "=vl v",         "addp {0}, {1}",               0, 3},
    {Sminv,        "sminv",      "=vl v",         "sminv {0}, {1}",              0, 4},
    {Smaxv,        "smaxv",      "=vl v",         "smaxv {0}, {1}",              0, 4},
    {Uminv,        "uminv",      "=vl v",         "uminv {0}, {1}",              0, 4},
    {Umaxv,        "umaxv",      "=vl v",         "umaxv {0}, {1}",              0, 4},
    {LoadTuple,    "ldn",        "=vt m",         "ld{n} {0t}, {1}",             0, 6},
    {StoreTuple,   "stn",        "m vt",          "st{n} {1t}, {0}",             Stores, 4},
    {op::Tuple,    "tuple",      "=vt v",         "",                            Variadic},
    {op::Insert,   "insert",     "=vt vt v i",    ""},
};
// clang-format on

}  // namespace

void addOpcodes(OpcodeTable& table) {
  table.add(scalarRows);
  table.add(atomicRows);
  table.add(floatRows);
  table.add(vectorRows);
}

}  // namespace backend::aarch64
