#pragma once

#include <array>
#include <string>
#include <string_view>

namespace driver {

/// A target as the driver sees it: its names, and the tools that go with it.
struct Platform {
  std::string_view name;
  std::string_view alias;
  std::array<std::string_view, 2> marches;  ///< The default first.
  std::string_view macros;                  ///< Predefined in C: lines of `NAME VALUE`.
  std::string_view crossSuffix;             ///< Ends the names of Debian's cross packages.
  bool isPrimary = true;                    ///< `--test` runs programs on the others only when it is asked to.

  bool isHost() const;
  bool hasMarch(std::string_view march) const;
  std::string triple() const { return std::string(name) + "-linux-gnu"; }
};

/// The instruction set that not every x86-64 processor has.
constexpr std::string_view avx2March = "x86-64-v3";

constexpr std::string_view x86Macros = "__x86_64__ 1\n__x86_64 1\n__amd64__ 1\n__amd64 1\n__code_model_small__ 1\n";
constexpr std::string_view aarch64Macros =
    "__aarch64__ 1\n__AARCH64EL__ 1\n__AARCH64_CMODEL_SMALL__ 1\n__ARM_64BIT_STATE 1\n__ARM_ARCH 8\n"
    "__ARM_ARCH_ISA_A64 1\n__ARM_ARCH_PROFILE 65\n__ARM_PCS_AAPCS64 1\n__ARM_FEATURE_UNALIGNED 1\n";
constexpr std::string_view riscv64Macros =
    "__riscv 1\n__riscv_xlen 64\n__riscv_flen 64\n__riscv_float_abi_double 1\n__riscv_cmodel_medany 1\n"
    "__riscv_atomic 1\n__riscv_compressed 1\n__riscv_div 1\n__riscv_fdiv 1\n__riscv_fsqrt 1\n__riscv_mul 1\n"
    "__riscv_muldiv 1\n";

inline constexpr std::array<Platform, 3> platforms = {{
    {"x86_64", "amd64", {avx2March, "x86-64"}, x86Macros, "x86-64-linux-gnu"},
    {"aarch64", "arm64", {"armv8-a"}, aarch64Macros, "aarch64-linux-gnu"},
    {"riscv64", "rv64", {"rv64gc"}, riscv64Macros, "riscv64-linux-gnu", false},
}};

const Platform& hostPlatform();

/// Takes a name, an alias or a Linux triple, and throws a UserError for anything else.
const Platform& findPlatform(std::string_view name);

}  // namespace driver
