find_package(doctest QUIET)
find_package(Python3 QUIET COMPONENTS Interpreter)
if(NOT doctest_FOUND OR NOT Python3_FOUND)
  # The compiler builds without them, but a run of the tests must not pass for a full one.
  add_test(NAME tests_need_doctest_and_python COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_compile_options(unit_tests PRIVATE -Wall -Wextra -Werror)
target_link_libraries(unit_tests PRIVATE sinter_driver doctest::doctest)
add_test(NAME unit COMMAND unit_tests)

add_subdirectory(fuzz)
add_subdirectory(proofs)

add_test(NAME examples COMMAND sinter --test ${PROJECT_SOURCE_DIR}/examples)
foreach(folder ir mir golden programs errors)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    add_test(NAME ${folder} COMMAND sinter --test --verify-each ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  endif()
endforeach()

# Each FOLDER/test_NAME.py is a script that drives the built compiler, and becomes the test FOLDER.NAME.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE "^(.*)/test_(.*)\\.py$" "\\1.\\2" name ${script})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES
                       ENVIRONMENT "SINTER=$<TARGET_FILE:sinter>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
