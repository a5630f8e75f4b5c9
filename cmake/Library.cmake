# sinter_library(NAME [WITH_SUBFOLDERS | FOLDERS sub...] [LINKS library...])
# Makes a static library of the .cpp files in the current folder and in all its sub-folders or the named ones.
function(sinter_library name)
  cmake_parse_arguments(ARG "WITH_SUBFOLDERS" "" "FOLDERS;LINKS" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ARG_FOLDERS})
  if(ARG_WITH_SUBFOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Werror)
  # Recent clang warns about the inside of libstdc++ 12's stable_sort.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  # This saves a third of a clean build. Other build types go without, and so show up a missing include.
  if(CMAKE_BUILD_TYPE STREQUAL "Release" OR SINTER_SANITIZE OR SINTER_FUZZ OR SINTER_COVERAGE)
    target_precompile_headers(${name} PRIVATE <algorithm> <array> <deque> <map> <memory> <optional> <span> <string>
                              <unordered_map> <unordered_set> <vector> <fmt/core.h>)
  endif()
endfunction()
