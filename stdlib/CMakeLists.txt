# Compiles the SysY library with the compiler just built, into lib/sinter beside it:
#   TARGET/standalone.o   all that a SysY program needs, from start-up on
#   TARGET/libhosted.a    the same functions over the C library, for C programs that call them
set(common_sources arrays.c timers.c)
set(hosted_sources hosted.c)
set(standalone_sources decimal.c format.c format_float.c input.c output.c read_float.c start.c)
file(GLOB headers CONFIGURE_DEPENDS runtime/*.h include/*.h)

# A program may define any of these itself, so they are weak.
set(public_functions getint getch getfloat getarray getfarray putint putch putfloat putarray putfarray putf)
list(TRANSFORM public_functions PREPEND "--weaken-symbol=" OUTPUT_VARIABLE weaken)

# Adds the commands that make an object of each source, and sets `result` to their paths.
function(compile_runtime result target march)
  set(objects "")
  foreach(source ${ARGN})
    get_filename_component(name ${source} NAME_WE)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}-${name}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND sinter --target=${target} -march=${march} -O2 -Werror -c ${source} -o ${object}
      DEPENDS sinter runtime/${source} ${headers}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/runtime
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# `march` is the oldest processor that the library has to run on. Further arguments are sources that stay apart.
function(add_runtime target march)
  set(prefix ${target}-linux-gnu-)
  if(target STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
    set(prefix "")
  endif()
  find_program(${target}_linker ${prefix}ld)
  if(NOT ${target}_linker)
    message(WARNING "${prefix}ld is missing, so programs for ${target} cannot be linked. Install its binutils.")
    return()
  endif()

  compile_runtime(common ${target} ${march} ${common_sources})
  compile_runtime(hosted ${target} ${march} ${hosted_sources})
  compile_runtime(standalone ${target} ${march} ${standalone_sources} ${target}/system.s ${target}/memory.s)
  set(folder ${SINTER_LIBRARY_FOLDER}/${target})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${folder}/standalone.o
    COMMAND ${prefix}ld -r ${standalone} ${common} -o ${folder}/standalone.o
    COMMAND ${prefix}objcopy ${weaken} ${folder}/standalone.o
    DEPENDS ${standalone} ${common}
    VERBATIM)
  add_custom_command(
    OUTPUT ${folder}/libhosted.a
    COMMAND ${prefix}ld -r ${hosted} ${common} -o ${target}-sysy.o
    COMMAND ${prefix}objcopy ${weaken} ${target}-sysy.o
    COMMAND ${CMAKE_COMMAND} -E rm -f ${folder}/libhosted.a
    COMMAND ${prefix}ar rcsD ${folder}/libhosted.a ${target}-sysy.o
    DEPENDS ${hosted} ${common}
    VERBATIM)
  set(outputs ${folder}/standalone.o ${folder}/libhosted.a)
  foreach(name ${ARGN})
    add_custom_command(
      OUTPUT ${folder}/${name}.o
      COMMAND ${prefix}as ${CMAKE_CURRENT_SOURCE_DIR}/runtime/${target}/${name}.s -o ${folder}/${name}.o
      DEPENDS runtime/${target}/${name}.s
      VERBATIM)
    list(APPEND outputs ${folder}/${name}.o)
  endforeach()
  add_custom_target(runtime_${target} DEPENDS ${outputs})
  add_dependencies(runtime runtime_${target})
  install(FILES ${outputs} DESTINATION lib/sinter/${target})
endfunction()

add_custom_target(runtime ALL)
add_runtime(x86_64 x86-64 check_processor)
add_runtime(aarch64 armv8-a)
install(DIRECTORY include DESTINATION lib/sinter)
