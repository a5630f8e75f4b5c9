// The RISC-V opcode table. Beside {N}, in which an immediate 0 is the zero register, its templates use these fields:
//
//     {N#}  an immediate as a number       {N-}  likewise, negated         {N+}  an address as base, offset
//     {i}   i, if operand 2 is a number    {s}   b, h, w or d              {f}   s or d
//     {w}   w or l, for a conversion       {b}   a branch on the condition {!b}  one on its opposite
//     {op}  add, sub, and, or or xor       {table}  the jump table         {unused}  the bits above the shape
#include "backend/riscv64/opcodes.h"

#include <vector>

namespace backend::riscv64 {
namespace {

/// Reads a word of a new frame at every interval of {0}, from the offset in t6 down.
constexpr std::string_view probeLoop =
    "1: add t5, sp, t6\n"
    "ld zero, 0(t5)\n"
    "addi t6, t6, {0-}\n"
    "bgtz t6, 1b";

/// Likewise for the {0} bytes that it first takes, at every interval of {1}, and then at the new stack pointer.
constexpr std::string_view growStack =
    "mv t6, sp\n"
    "sub sp, sp, {0}\n"
    "1: ld zero, 0(t6)\n"
    "addi t6, t6, {1-}\n"
    "bgtu t6, sp, 1b\n"
    "ld zero, 0(sp)";

/// Each entry of the table is the distance from the table to a block.
constexpr std::string_view tableJump =
    "lla t6, {table}\n"
    "slli t5, {0}, 2\n"
    "add t5, t5, t6\n"
    "lw t5, 0(t5)\n"
    "add t5, t5, t6\n"
    "jr t5";

constexpr std::string_view threadLocalExec =
    "lui {0}, %tprel_hi({1})\n"
    "add {0}, {0}, tp, %tprel_add({1})\n"
    "addi {0}, {0}, %tprel_lo({1})";

// A loop stays one instruction to the end, because a spill inside it could make its store fail for ever.
constexpr std::string_view nandLoop =
    "1: lr.{s}.aqrl {0}, ({1})\n"
    "and t6, {0}, {2}\n"
    "not t6, t6\n"
    "sc.{s}.rl t6, t6, ({1})\n"
    "bnez t6, 1b";

constexpr std::string_view compareExchangeLoop =
    "1: lr.{s}.aqrl {0}, ({1})\n"
    "xor t6, {0}, {2}\n"
    "slli t6, t6, {unused}\n"
    "bnez t6, 2f\n"
    "sc.{s}.rl t6, {3}, ({1})\n"
    "bnez t6, 1b\n"
    "2:";

// Selection starts with 32-bit forms of the common opcodes, and words.cpp then replaces them.
// clang-format off
constexpr OpcodeRow integerRows[] = {
    {op::Imm,     "imm",      "=g i",     "li {0}, {1#}",     Cheap},
    {op::Lea,     "lea",      "=g m",     "addi {0}, {1+}",   NoAccess | Cheap},
    {op::Load,    "load",     "=gv m",    "l{s} {0}, {1}",    0, 3},
    {op::LoadU8,  "load-u8",  "=g m1",    "lbu {0}, {1}",     0, 3},
    {op::LoadU16, "load-u16", "=g m2",    "lhu {0}, {1}",     0, 3},
    {LoadU32,     "load-u32", "=g8 m4",   "lwu {0}, {1}",     0, 3},
    {op::LoadS8,  "load-s8",  "=g m1",    "lb {0}, {1}",      0, 3},
    {op::LoadS16, "load-s16", "=g m2",    "lh {0}, {1}",      0, 3},
    {op::LoadS32, "load-s32", "=g8 m4",   "lw {0}, {1}",      0, 3},
    {op::Store,   "store",    "m gvi",    "s{s} {1}, {0}",    Stores},
    {op::Zext8,   "zext8",    "=g g1",    "andi {0}, {1}, 255"},
    {op::Zext16,  "zext16",   "=g g2",    "slli {0}, {1}, 48\nsrli {0}, {0}, 48", 0, 2},
    {op::Zext32,  "zext32",   "=g8 g4",   "slli {0}, {1}, 32\nsrli {0}, {0}, 32", 0, 2},
    {op::Sext8,   "sext8",    "=g g1",    "slli {0}, {1}, 56\nsrai {0}, {0}, 56", 0, 2},
    {op::Sext16,  "sext16",   "=g g2",    "slli {0}, {1}, 48\nsrai {0}, {0}, 48", 0, 2},
    {op::Sext32,  "sext32",   "=g8 g4",   "sext.w {0}, {1}"},

    {op::Add,     "add",      "=g g gi",  "add{i} {0}, {1}, {2#}",  Commutes},
    {op::Sub,     "sub",      "=g g gi",  "sub {0}, {1}, {2}"},
    {op::And,     "and",      "=g g gi",  "and{i} {0}, {1}, {2#}",  Commutes},
    {op::Or,      "or",       "=g g gi",  "or{i} {0}, {1}, {2#}",   Commutes},
    {op::Xor,     "xor",      "=g g gi",  "xor{i} {0}, {1}, {2#}",  Commutes},
    {op::Neg,     "neg",      "=g g",     "neg {0}, {1}"},
    {op::Not,     "not",      "=g g",     "not {0}, {1}"},
    {op::Shl,     "shl",      "=g g gi",  "sll{i} {0}, {1}, {2#}"},
    {op::Shr,     "shr",      "=g g gi",  "srl{i} {0}, {1}, {2#}"},
    {op::Sar,     "sar",      "=g g gi",  "sra{i} {0}, {1}, {2#}"},
    {op::Mul,     "mul",      "=g g g",   "mul {0}, {1}, {2}",      Commutes, 3},
    {MulHigh,     "mulh",     "=g g g",   "mulh {0}, {1}, {2}",     Commutes, 3},
    {MulHighUnsigned, "mulhu", "=g g g",  "mulhu {0}, {1}, {2}",    Commutes, 3},
    {Div,         "div",      "=g g g",   "div {0}, {1}, {2}",      0, 20},
    {DivUnsigned, "divu",     "=g g g",   "divu {0}, {1}, {2}",     0, 20},
    {Rem,         "rem",      "=g g g",   "rem {0}, {1}, {2}",      0, 20},
    {RemUnsigned, "remu",     "=g g g",   "remu {0}, {1}, {2}",     0, 20},
    {Less,        "slt",      "=g g gi",  "slt{i} {0}, {1}, {2#}"},
    {Below,       "sltu",     "=g g gi",  "slt{i}u {0}, {1}, {2#}"},
    {NotZero,     "snez",     "=g g",     "snez {0}, {1}"},
    {Positive,    "sgtz",     "=g g",     "sgtz {0}, {1}"},
    // The result, the two values that are compared, the value if the condition holds, and the value if not.
    {Choose,      "choose",   "=g gi gi gi g^", "{!b} {1}, {2}, 1f\nmv {0}, {3}\n1:", Conditional | Commutes, 2},

    {AddWord,         "addw",  "=g8 g4 gi4", "add{i}w {0}, {1}, {2#}",  Commutes},
    {SubWord,         "subw",  "=g8 g4 gi4", "subw {0}, {1}, {2}"},
    {MulWord,         "mulw",  "=g8 g4 g4",  "mulw {0}, {1}, {2}",      Commutes, 3},
    {NegWord,         "negw",  "=g8 g4",     "negw {0}, {1}"},
    {ShlWord,         "shlw",  "=g8 g4 gi4", "sll{i}w {0}, {1}, {2#}"},
    {ShrWord,         "shrw",  "=g8 g4 gi4", "srl{i}w {0}, {1}, {2#}"},
    {SarWord,         "sarw",  "=g8 g4 gi4", "sra{i}w {0}, {1}, {2#}"},
    {DivWord,         "divw",  "=g8 g4 g4",  "divw {0}, {1}, {2}",      0, 20},
    {DivUnsignedWord, "divuw", "=g8 g4 g4",  "divuw {0}, {1}, {2}",     0, 20},
    {RemWord,         "remw",  "=g8 g4 g4",  "remw {0}, {1}, {2}",      0, 20},
    {RemUnsignedWord, "remuw", "=g8 g4 g4",  "remuw {0}, {1}, {2}",     0, 20},
};

constexpr OpcodeRow controlRows[] = {
    {Probe,           "probe",       "i",     probeLoop,            SideEffect},
    {op::GetStack,    "get-stack",   "=g8",   "mv {0}, sp",         SideEffect},
    {op::SetStack,    "set-stack",   "g8",    "mv sp, {0}",         SideEffect},
    {op::GrowStack,   "grow-stack",  "g8 i",  growStack,            SideEffect},
    {op::Prefetch,    "prefetch",    "g8 i",  "",                   SideEffect},
    {op::Trap,        "trap",        "",      "ebreak",             SideEffect},

    {op::ThreadLocalExec,   "tls-local",   "=g8 s", threadLocalExec, 0, 3},
    {op::ThreadInitialExec, "tls-initial", "=g8 s", "la.tls.ie {0}, {1}\nadd {0}, {0}, tp", 0, 5},
    {op::ThreadDynamic,     "tls-dynamic", "s",     "la.tls.gd a0, {0}\ncall __tls_get_addr", Calls},

    {op::Call,          "call",        "gs8",       "call {0}",          Calls},
    {op::CallTwice,     "call-twice",  "s",         "call {0}",          Calls},
    {op::TailCall,      "tail-call",   "gs8",       "tail {0}",          Terminator},
    {op::Jump,          "jump",        "b",         "j {0}",             Terminator},
    {op::FarJump,       "far-jump",    "b",         "jump {0}, t5",      Terminator},
    {op::BranchZero,    "br-zero",     "g b b",     "{b}z {0}, {1}",     Terminator | Conditional},
    {op::BranchCompare, "br-compare",  "gi gi b b", "{b} {0}, {1}, {2}", Terminator | Conditional},
    {op::JumpTable,     "jump-table",  "g8 b",      tableJump,           Terminator | Variadic},
    {op::Return,        "ret",         "",          "ret",               Terminator},
    {op::Unreachable,   "unreachable", "",          "ebreak",            Terminator},
};

// An update of 8 or 16 bits has a longer template, in print.cpp.
constexpr OpcodeRow atomicRows[] = {
    {op::LoadAcquire,     "load-acquire",     "=g8 g8",     "fence rw, rw\nl{s} {0}, 0({1})\nfence r, rw",  SideEffect},
    {op::StoreRelease,    "store-release",    "g8 g8",      "fence rw, w\ns{s} {1}, 0({0})",                SideEffect},
    {op::StoreSequential, "store-sequential", "g8 g8",      "fence rw, w\ns{s} {1}, 0({0})\nfence rw, rw",  SideEffect},
    {op::AtomicExchange,  "atomic-exchange",  "=g8& g8 g8", "amoswap.{s}.aqrl {0}, {2}, ({1})",             SideEffect},
    {op::AtomicAdd,       "atomic-add",       "=g8& g8 g8", "amo{op}.{s}.aqrl {0}, {2}, ({1})",             SideEffect},
    {op::AtomicSub,       "atomic-sub",       "=g8& g8 g8", "neg t6, {2}\namoadd.{s}.aqrl {0}, t6, ({1})",  SideEffect},
    {op::AtomicAnd,       "atomic-and",       "=g8& g8 g8", "amo{op}.{s}.aqrl {0}, {2}, ({1})",             SideEffect},
    {op::AtomicOr,        "atomic-or",        "=g8& g8 g8", "amo{op}.{s}.aqrl {0}, {2}, ({1})",             SideEffect},
    {op::AtomicXor,       "atomic-xor",       "=g8& g8 g8", "amo{op}.{s}.aqrl {0}, {2}, ({1})",             SideEffect},
    {op::AtomicNand,      "atomic-nand",      "=g8& g8 g8", nandLoop,                                       SideEffect},
    {op::CompareExchange, "compare-exchange", "=g8& g8 g8 g8", compareExchangeLoop,                         SideEffect},
    {op::FenceAcquireRelease, "fence-acquire-release", "",  "fence.tso",                                    SideEffect},
    {op::FenceSequential,     "fence-sequential",      "",  "fence rw, rw",                                 SideEffect},
};

constexpr OpcodeRow floatRows[] = {
    {op::FImm,    "fimm",    "=v i",     "fmv.d.x {0}, zero",       Cheap},
    {op::Bitcast, "bitcast", "=gv gv",   "fmv.x.d {0}, {1}",        0, 2},
    {FloatToWord, "f32-bits", "=g8 v4",  "fmv.x.w {0}, {1}",        0, 2},
    {WordToFloat, "bits-f32", "=v4 g4",  "fmv.w.x {0}, {1}",        0, 2},
    {op::FAdd,    "fadd",    "=v v v",   "fadd.{f} {0}, {1}, {2}",  Commutes, 5},
    {op::FSub,    "fsub",    "=v v v",   "fsub.{f} {0}, {1}, {2}",  0, 5},
    {op::FMul,    "fmul",    "=v v v",   "fmul.{f} {0}, {1}, {2}",  Commutes, 5},
    {op::FDiv,    "fdiv",    "=v v v",   "fdiv.{f} {0}, {1}, {2}",  0, 20},
    {op::FSqrt,   "fsqrt",   "=v v",     "fsqrt.{f} {0}, {1}",      0, 20},
    {FNeg,        "fneg",    "=v v",     "fneg.{f} {0}, {1}",       0, 2},
    {FAbs,        "fabs",    "=v v",     "fabs.{f} {0}, {1}",       0, 2},
    {FEqual,      "feq",     "=g8 v v",  "feq.{f} {0}, {1}, {2}",   Commutes, 4},
    {FLess,       "flt",     "=g8 v v",  "flt.{f} {0}, {1}, {2}",   0, 4},
    {FLessEq,     "fle",     "=g8 v v",  "fle.{f} {0}, {1}, {2}",   0, 4},
    {FChoose,     "fchoose", "=v gi8 gi8 v v^", "{!b} {1}, {2}, 1f\nfmv.{f} {0}, {3}\n1:", Conditional | Commutes, 2},

    {op::IntToFloat32,  "int-to-f32",  "=v4 g",  "fcvt.s.{w} {0}, {1}",        0, 4},
    {op::IntToFloat64,  "int-to-f64",  "=v8 g",  "fcvt.d.{w} {0}, {1}",        0, 4},
    {UnsignedToFloat32, "uint-to-f32", "=v4 g",  "fcvt.s.{w}u {0}, {1}",       0, 4},
    {UnsignedToFloat64, "uint-to-f64", "=v8 g",  "fcvt.d.{w}u {0}, {1}",       0, 4},
    {op::Float32ToInt,  "f32-to-int",  "=g8 v4", "fcvt.{w}.s {0}, {1}, rtz",   0, 4},
    {op::Float64ToInt,  "f64-to-int",  "=g8 v8", "fcvt.{w}.d {0}, {1}, rtz",   0, 4},
    {Float32ToUnsigned, "f32-to-uint", "=g8 v4", "fcvt.{w}u.s {0}, {1}, rtz",  0, 4},
    {Float64ToUnsigned, "f64-to-uint", "=g8 v8", "fcvt.{w}u.d {0}, {1}, rtz",  0, 4},
    {op::FloatExtend,   "f32-to-f64",  "=v8 v4", "fcvt.d.s {0}, {1}",          0, 4},
    {op::FloatTruncate, "f64-to-f32",  "=v4 v8", "fcvt.s.d {0}, {1}",          0, 4},
};
// clang-format on

/// No instruction clears the upper half of its result.
void addRows(OpcodeTable& table, std::span<const OpcodeRow> rows) {
  std::vector<OpcodeRow> marked(rows.begin(), rows.end());
  for (OpcodeRow& row : marked) row.traits |= KeepsUpper;
  table.add(marked);
}

}  // namespace

void addOpcodes(OpcodeTable& table) {
  addRows(table, integerRows);
  addRows(table, controlRows);
  addRows(table, atomicRows);
  addRows(table, floatRows);
}

}  // namespace backend::riscv64
