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
  std::string_view macro;                   ///< Predefined in C.
  std::string_view crossSuffix;             ///< Ends the names of Debian's cross packages.

  bool isHost() const;
  bool hasMarch(std::string_view march) const;
  std::string triple() const { return std::string(name) + "-linux-gnu"; }
};

/// The instruction set that not every x86-64 processor has.
constexpr std::string_view avx2March = "x86-64-v3";

inline constexpr std::array<Platform, 2> platforms = {{
    {"x86_64", "amd64", {avx2March, "x86-64"}, "__x86_64__", "x86-64-linux-gnu"},
    {"aarch64", "arm64", {"armv8-a"}, "__aarch64__", "aarch64-linux-gnu"},
}};

const Platform& hostPlatform();

/// Takes a name, an alias or a Linux triple, and throws a UserError for anything else.
const Platform& findPlatform(std::string_view name);

}  // namespace driver
