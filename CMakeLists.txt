cmake_minimum_required(VERSION 3.25)
project(sinter VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

include(cmake/Library.cmake)
include(cmake/Instrumentation.cmake)

add_subdirectory(support)
add_subdirectory(midend)
add_subdirectory(grammar)
add_subdirectory(frontend)
add_subdirectory(backend)

# The compiler looks for its headers and its runtime here, beside itself.
set(SINTER_LIBRARY_FOLDER ${PROJECT_BINARY_DIR}/lib/sinter)
file(MAKE_DIRECTORY ${SINTER_LIBRARY_FOLDER})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/stdlib/include ${SINTER_LIBRARY_FOLDER}/include SYMBOLIC)

add_subdirectory(driver)
add_subdirectory(stdlib)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
