# Generates the lexer and the parser. The runtime is found by hand because Debian's CMake package for it
# needs a package that it does not declare.
find_program(ANTLR_TOOL antlr4 REQUIRED)
find_path(ANTLR_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_RUNTIME NAMES libantlr4-runtime.a libantlr4-runtime-static.a antlr4-runtime REQUIRED)

# Generated code and runtime changed together in 4.10, and must come from the same side of that change.
if(NOT ANTLR_TOOL_VERSION)
  execute_process(COMMAND ${ANTLR_TOOL} OUTPUT_VARIABLE banner ERROR_QUIET)
  string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${banner}")
  set(ANTLR_TOOL_VERSION ${version} CACHE INTERNAL "")
endif()
if(EXISTS ${ANTLR_INCLUDE}/Version.h AND ANTLR_TOOL_VERSION VERSION_LESS 4.10
   OR NOT EXISTS ${ANTLR_INCLUDE}/Version.h AND ANTLR_TOOL_VERSION VERSION_GREATER_EQUAL 4.10)
  message(FATAL_ERROR "ANTLR ${ANTLR_TOOL_VERSION} does not match the C++ runtime in ${ANTLR_INCLUDE}. "
                      "Install a matching pair, such as conda-forge's antlr and antlr-cpp-runtime, "
                      "and name its prefix in CMAKE_PREFIX_PATH.")
endif()

set(generated ${PROJECT_BINARY_DIR}/generated/grammar)
set(sources ${generated}/SinterLexer.cpp ${generated}/SinterParser.cpp)
add_custom_command(
  OUTPUT ${sources} ${generated}/SinterLexer.h ${generated}/SinterParser.h
  COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -Werror -no-listener -package grammar -o ${generated}
          SinterLexer.g4 SinterParser.g4
  DEPENDS SinterLexer.g4 SinterParser.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the parser")

# clang rejects one header of ANTLR 4.9 that nothing here needs, so the generated code gets a list without it,
# and without the header that would bring in the full list again.
file(READ ${ANTLR_INCLUDE}/antlr4-runtime.h headers)
string(REGEX REPLACE "#include \"(misc/InterpreterDataReader|tree/xpath/XPathLexer)\\.h\"" "" headers "${headers}")
file(CONFIGURE OUTPUT ${generated}/antlr4-runtime.h CONTENT "${headers}" @ONLY)

add_library(sinter_grammar STATIC ${sources})
target_include_directories(sinter_grammar SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated ${ANTLR_INCLUDE})
target_compile_options(sinter_grammar PRIVATE -fno-char8_t -w)
target_link_libraries(sinter_grammar PUBLIC ${ANTLR_RUNTIME})
