# Compiles the SysY library with the compiler just built, into lib/sinter beside it:
#   TARGET/standalone.o   all that a SysY program needs, from start-up on
#   TARGET/libhosted.a    the same functions over the C library, for C programs that call them
#   TARGET/hosted_main.o  the large stack, for a SysY program that is linked with the C library
#   TARGET/threads-*.s    what --threads appends to a program's assembly, for SysY and for C
set(common_sources arrays.c timers.c)
set(standalone_sources decimal.c field.c format.c format_float.c input.c output.c read_float.c start.c)
file(GLOB headers CONFIGURE_DEPENDS runtime/*.h include/*.h)

# A program may define any of these itself, so they are weak.
set(public_functions getint getch getfloat getarray getfarray putint putch putfloat putarray putfarray putf
                     _sysy_starttime _sysy_stoptime)
list(TRANSFORM public_functions PREPEND "--weaken-symbol=" OUTPUT_VARIABLE weaken)

# Adds the commands that make an object of each source, and sets `result` to their paths.
function(compile_runtime result target march flags)
  set(objects "")
  foreach(source ${ARGN})
    get_filename_component(name ${source} NAME_WE)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${target}-${result}-${name}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND sinter --target=${target} -march=${march} -O2 -Werror ${flags} -c ${source} -o ${object}
      DEPENDS sinter runtime/${source} ${headers}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/runtime
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# Adds the command that joins all the assembly for threads into one file.
function(join_thread_runtime output target march flags)
  get_filename_component(name ${output} NAME)
  set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${target}-${name})
  add_custom_command(
    OUTPUT ${output}
    COMMAND sinter --target=${target} -march=${march} -O2 -Werror -fPIC --disable-pass=unroll,vectorize ${flags}
            -S threads.c -o ${compiled}
    COMMAND ${CMAKE_COMMAND} -E cat ${target}/threads.s ${target}/system.s ${compiled} > ${output}
    DEPENDS sinter runtime/threads.c runtime/${target}/threads.s runtime/${target}/system.s ${headers}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/runtime
    VERBATIM)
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

  # The hosted library may end up in a shared one, which should not export it.
  compile_runtime(hosted ${target} ${march} "-fPIC;-fvisibility=hidden" hosted.c ${common_sources})
  compile_runtime(stack ${target} ${march} "" stack.c ${target}/system.s)
  compile_runtime(hosted_main ${target} ${march} "" hosted_main.c)
  compile_runtime(standalone ${target} ${march} "" ${standalone_sources} ${common_sources} ${target}/entry.s
                  ${target}/memory.s)
  set(folder ${SINTER_LIBRARY_FOLDER}/${target})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${folder}/standalone.o
    COMMAND ${prefix}ld -r ${standalone} ${stack} -o ${folder}/standalone.o
    COMMAND ${prefix}objcopy ${weaken} ${folder}/standalone.o
    DEPENDS ${standalone} ${stack}
    VERBATIM)
  add_custom_command(
    OUTPUT ${folder}/libhosted.a
    COMMAND ${prefix}ld -r ${hosted} -o ${target}-sysy.o
    COMMAND ${prefix}objcopy ${weaken} ${target}-sysy.o
    COMMAND ${CMAKE_COMMAND} -E rm -f ${folder}/libhosted.a
    COMMAND ${prefix}ar rcsD ${folder}/libhosted.a ${target}-sysy.o
    DEPENDS ${hosted}
    VERBATIM)
  add_custom_command(
    OUTPUT ${folder}/hosted_main.o
    COMMAND ${prefix}ld -r ${hosted_main} ${stack} -o ${folder}/hosted_main.o
    DEPENDS ${hosted_main} ${stack}
    VERBATIM)
  join_thread_runtime(${folder}/threads-standalone.s ${target} ${march} "")
  join_thread_runtime(${folder}/threads-hosted.s ${target} ${march} -DHOSTED)
  set(outputs ${folder}/standalone.o ${folder}/libhosted.a ${folder}/hosted_main.o ${folder}/threads-standalone.s
              ${folder}/threads-hosted.s)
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
# RISC-V is for those who have its tools, and the others get no warning.
find_program(riscv64_linker riscv64-linux-gnu-ld)
if(riscv64_linker)
  add_runtime(riscv64 rv64gc)
endif()
install(DIRECTORY include DESTINATION lib/sinter)
