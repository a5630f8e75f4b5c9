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

inline constexpr std::array<Platform, 2> platforms = {{
    {"x86_64", "amd64", {avx2March, "x86-64"}, x86Macros, "x86-64-linux-gnu"},
    {"aarch64", "arm64", {"armv8-a"}, aarch64Macros, "aarch64-linux-gnu"},
}};

const Platform& hostPlatform();

/// Takes a name, an alias or a Linux triple, and throws a UserError for anything else.
const Platform& findPlatform(std::string_view name);

}  // namespace driver
