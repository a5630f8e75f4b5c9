file(GLOB pass_folders LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} passes/*)
list(FILTER pass_folders EXCLUDE REGEX "\\.")
sinter_library(sinter_backend FOLDERS mir select passes ${pass_folders} regalloc debug emit x86_64 aarch64 LINKS sinter_analysis)
