option(SINTER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(SINTER_FUZZ "As SINTER_SANITIZE, and build the libFuzzer targets; needs clang" OFF)

if(SINTER_SANITIZE OR SINTER_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(SINTER_SANITIZED _GLIBCXX_ASSERTIONS)
endif()
if(SINTER_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

option(SINTER_COVERAGE "Count how often each line runs, for tests/random/line_coverage.py; needs clang" OFF)
if(SINTER_COVERAGE)
  # The compiler leaves by _Exit, so its counters must live in the file from the start.
  add_compile_options(-fprofile-instr-generate -fcoverage-mapping "SHELL:-mllvm -runtime-counter-relocation")
  add_link_options(-fprofile-instr-generate)
endif()
