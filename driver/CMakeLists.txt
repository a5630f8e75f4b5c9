set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

sinter_library(sinter_driver FOLDERS compile debug explain lsp options system testing text toolchain
               LINKS sinter_midend sinter_frontend sinter_backend Boost::program_options nlohmann_json::nlohmann_json
                     Threads::Threads)
target_include_directories(sinter_driver SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
# A member of dtl that we never use does not compile, which clang 19 notices unless it puts off reading templates.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  set_source_files_properties(text/diff.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
                              "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()

# The page of --explain is built into the compiler.
foreach(part html css js)
  file(READ explain/page.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS explain/page.${part})
endforeach()
configure_file(explain/page_parts.h.in generated/driver/explain/page_parts.h @ONLY)
target_include_directories(sinter_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(sinter main/main.cpp main/fmt_library.cpp)
set_target_properties(sinter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(sinter PRIVATE SINTER_VERSION="${PROJECT_VERSION}")
target_compile_options(sinter PRIVATE -Wall -Wextra -Werror)
target_link_libraries(sinter PRIVATE sinter_driver)
# Loading and relocating shared libraries would take a good part of a small compilation.
target_link_options(sinter PRIVATE -static-libstdc++ -no-pie -static-libgcc LINKER:--as-needed)
install(TARGETS sinter DESTINATION bin)
