find_library(Z3_LIBRARY z3)
if(NOT Z3_LIBRARY)
  add_test(NAME proofs_need_z3 COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

add_executable(prove compare.cpp machine.cpp main.cpp memory.cpp operations.cpp paths.cpp)
target_compile_options(prove PRIVATE -Wall -Wextra -Werror)
target_link_libraries(prove PRIVATE sinter_ir ${Z3_LIBRARY})

add_test(NAME proofs COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/quick.py)
set_tests_properties(proofs PROPERTIES ENVIRONMENT
                     "SINTER=$<TARGET_FILE:sinter>;PROVE=$<TARGET_FILE:prove>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests")
