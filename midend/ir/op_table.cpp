// The table of operations. The printer, the parser, the verifier and the analyses all read it, so a new operation needs
// only its name in op.h, a row here, its selection, and its folding in evaluate.cpp if it has any.
#include "midend/ir/op.h"

namespace ir {
namespace {

constexpr OpEffects anything{.isStated = true};
constexpr OpEffects copying{.isStated = true, .isBarrier = false};
constexpr OpEffects reading{.isStated = true, .writes = false, .isBarrier = false};
constexpr OpEffects writing{.isStated = true, .reads = false, .isBarrier = false};
constexpr OpEffects barrier{.isStated = true, .reads = false, .writes = false};
constexpr OpEffects pinned{.isStated = true, .mayTrap = false, .reads = false, .writes = false, .isBarrier = false};
constexpr OpEffects trapping{.isStated = true, .isPinned = false, .reads = false, .writes = false, .isBarrier = false};
constexpr OpEffects pure{
    .isStated = true, .isPinned = false, .mayTrap = false, .reads = false, .writes = false, .isBarrier = false};

using enum Family;
using enum TypeRule;
using enum Algebra;

}  // namespace

// analysis/purity.h refines the effects by what one instruction says: its callee, its access or its assembly.
// clang-format off
constinit const std::array<OpInfo, opCount> opTable = {{
    // operation         name                family         result   operands                 effects   cost
    {Op::Const,          "const",            Leaf,          Any,     {},                      pinned,   0},
    {Op::WideConst,      "wide-const",       Leaf,          Float,   {},                      pinned,   0},
    {Op::Param,          "param",            Leaf,          Any,     {},                      pinned,   0},
    {Op::Slot,           "slot",             Leaf,          Pointer, {},                      pinned,   0},
    {Op::Symbol,         "symbol",           Leaf,          Pointer, {},                      pinned,   0},

    {Op::Add,            "add",              IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::Sub,            "sub",              IntegerBinary, Integer, {Same, Same},            pure,     1},
    {Op::Mul,            "mul",              IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::SDiv,           "sdiv",             IntegerBinary, Integer, {Same, Same},            trapping, 10},
    {Op::UDiv,           "udiv",             IntegerBinary, Integer, {Same, Same},            trapping, 10},
    {Op::SRem,           "srem",             IntegerBinary, Integer, {Same, Same},            trapping, 10},
    {Op::URem,           "urem",             IntegerBinary, Integer, {Same, Same},            trapping, 10},
    {Op::And,            "and",              IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::Or,             "or",               IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::Xor,            "xor",              IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::Shl,            "shl",              IntegerBinary, Integer, {Same, Same},            pure,     1},
    {Op::LShr,           "lshr",             IntegerBinary, Integer, {Same, Same},            pure,     1},
    {Op::AShr,           "ashr",             IntegerBinary, Integer, {Same, Same},            pure,     1},
    {Op::SMulHigh,       "smulhigh",         IntegerBinary, Integer, {Same, Same},            pure,     1, Commutative},
    {Op::UMulHigh,       "umulhigh",         IntegerBinary, Integer, {Same, Same},            pure,     1, Commutative},
    {Op::SMin,           "smin",             IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::SMax,           "smax",             IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::UMin,           "umin",             IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::UMax,           "umax",             IntegerBinary, Integer, {Same, Same},            pure,     1, Associative},
    {Op::FAdd,           "fadd",             FloatBinary,   Float,   {Same, Same},            pure,     1, Commutative},
    {Op::FSub,           "fsub",             FloatBinary,   Float,   {Same, Same},            pure,     1},
    {Op::FMul,           "fmul",             FloatBinary,   Float,   {Same, Same},            pure,     1, Commutative},
    {Op::FDiv,           "fdiv",             FloatBinary,   Float,   {Same, Same},            pure,     10},

    {Op::Abs,            "abs",              Unary,         Integer, {Same},                  pure,     1},
    {Op::FNeg,           "fneg",             Unary,         Float,   {Same},                  pure,     1},
    {Op::FAbs,           "fabs",             Unary,         Float,   {Same},                  pure,     1},
    {Op::Sqrt,           "sqrt",             Unary,         Float,   {Same},                  pure,     10},
    {Op::Floor,          "floor",            Unary,         Float,   {Same},                  pure,     2},
    {Op::Ceil,           "ceil",             Unary,         Float,   {Same},                  pure,     2},
    {Op::RoundToZero,    "round-to-zero",    Unary,         Float,   {Same},                  pure,     2},
    {Op::CountLeadingZeros, "leading-zeros", Unary,         Word,    {Same},                  pure,     2},
    {Op::CountTrailingZeros, "trailing-zeros", Unary,         Word,    {Same},                  pure,     2},
    {Op::PopulationCount, "population-count", Unary,         Word,    {Same},                  pure,     4},
    {Op::ByteSwap,       "byte-swap",        Unary,         Word,    {Same},                  pure,     1},

    {Op::Trunc,          "trunc",            Conversion,    Integer, {Integer},               pure,     0},
    {Op::ZExt,           "zext",             Conversion,    Integer, {Integer},               pure,     1},
    {Op::SExt,           "sext",             Conversion,    Integer, {Integer},               pure,     1},
    {Op::FpTrunc,        "fptrunc",          Conversion,    Float,   {Float},                 pure,     1},
    {Op::FpExt,          "fpext",            Conversion,    Float,   {Float},                 pure,     1},
    {Op::SiToFp,         "sitofp",           Conversion,    Float,   {Integer},               pure,     1},
    {Op::UiToFp,         "uitofp",           Conversion,    Float,   {Integer},               pure,     1},
    {Op::FpToSi,         "fptosi",           Conversion,    Integer, {Float},                 pure,     1},
    {Op::FpToUi,         "fptoui",           Conversion,    Integer, {Float},                 pure,     1},
    {Op::Bitcast,        "bitcast",          Conversion,    Any,     {Any},                   pure,     1},
    {Op::PtrToInt,       "ptrtoint",         Conversion,    I64,     {Pointer},               pure,     0},
    {Op::IntToPtr,       "inttoptr",         Conversion,    Pointer, {I64},                   pure,     0},

    {Op::ICmp,           "icmp",             Compare,       Integer, {Any, Any},              pure,     1},
    {Op::FCmp,           "fcmp",             Compare,       Integer, {Float, Float},          pure,     1},
    {Op::Select,         "select",           Other,         Any,     {Integer, Same, Same},   pure,     1},
    {Op::Phi,            "phi",              Other,         Any,     {List},                  pinned,   0},

    {Op::Address,        "address",          Other,         Pointer, {Pointer, List},         pure,     0},
    {Op::Load,           "load",             Other,         Any,     {Pointer},               reading,  1},
    {Op::Store,          "store",            Other,         None,    {Pointer, Any},          writing,  1},
    {Op::Fill,           "fill",             Other,         None,    {Pointer, I32, I64},     writing,  10},
    {Op::Copy,           "copy",             Other,         None,    {Pointer, Pointer, I64}, copying,  10},
    {Op::AtomicRmw,      "atomic-rmw",       Other,         Integer, {Pointer, Same},         anything, 10},
    {Op::CompareExchange, "compare-exchange", Other,         Integer, {Pointer, Same, Same},   anything, 10},
    {Op::Fence,          "fence",            Other,         None,    {},                      anything, 10},
    {Op::Call,           "call",             Other,         Any,     {Pointer, List},         anything, 2},
    {Op::Assembly,       "assembly",         Other,         Any,     {List},                  anything, 4},
    {Op::Result,         "result",           Other,         Any,     {Any},                   pinned,   0},
    {Op::VaStart,        "vastart",          Other,         None,    {Pointer},               writing,  1},

    {Op::LifetimeStart,  "lifetime-start",   Other,         None,    {Pointer},               writing,  0},
    {Op::LifetimeEnd,    "lifetime-end",     Other,         None,    {Pointer},               writing,  0},
    {Op::StackAllocate,  "stack-allocate",   Other,         Pointer, {I64},                   barrier,  4},
    {Op::StackSave,      "stack-save",       Other,         Pointer, {},                      pinned,   1},
    {Op::StackRestore,   "stack-restore",    Other,         None,    {Pointer},               anything, 1},

    {Op::Trap,           "trap",             Other,         None,    {},                      barrier,  1},
    {Op::Prefetch,       "prefetch",         Other,         None,    {Pointer},               barrier,  1},
    {Op::PrefetchForWrite, "prefetch-for-write", Other,         None,    {Pointer},               barrier,  1},
    {Op::FrameAddress,   "frame-address",    Other,         Pointer, {},                      barrier,  1},
    {Op::ReturnAddress,  "return-address",   Other,         Pointer, {},                      barrier,  1},

    {Op::Splat,          "splat",            Other,         Vector,  {Any},                   pure,     1},
    {Op::Iota,           "iota",             Other,         Vector,  {},                      pure,     1},
    {Op::Extract,        "extract",          Other,         Any,     {Vector},                pure,     1},
    {Op::Insert,         "insert",           Other,         Vector,  {Same, Any},             pure,     1},
    {Op::Reverse,        "reverse",          Other,         Vector,  {Same},                  pure,     1},
    {Op::Shuffle,        "shuffle",          Other,         Vector,  {Same},                  pure,     1},
    {Op::Reduce,         "reduce",           Other,         Integer, {Vector},                pure,     1},
    {Op::Unpack,         "unpack",           Other,         Vector,  {Vector},                pure,     1},
    {Op::UnpackUnsigned, "unpack-unsigned",  Other,         Vector,  {Vector},                pure,     1},
    {Op::Pack,           "pack",             Other,         Vector,  {Vector, Vector},        pure,     2},
    {Op::AnyLane,        "any-lane",         Other,         I64,     {Vector},                pure,     2},
    {Op::LoadInterleaved, "load-interleaved", Other,         Vector,  {Pointer},               reading,  1},
    {Op::StoreInterleaved, "store-interleaved", Other,         None,    {Pointer, Vector, List}, writing,  1},

    {Op::Jump,           "jump",             Terminator,    None,    {},                      pinned,   0},
    {Op::Branch,         "branch",           Terminator,    None,    {I1},                    pinned,   1},
    {Op::Switch,         "switch",           Terminator,    None,    {Word},                  pinned,   2},
    {Op::Return,         "return",           Terminator,    None,    {List},                  pinned,   1},
    {Op::Unreachable,    "unreachable",      Terminator,    None,    {},                      pinned,   0},
}};
// clang-format on

}  // namespace ir
