# What is installed besides the compiler and its library, and the packages that `cpack` makes of it all.
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/sinter.1)
add_custom_command(
  OUTPUT ${man_page}
  COMMAND ${CMAKE_COMMAND} -DSINTER=$<TARGET_FILE:sinter> -DVERSION=${PROJECT_VERSION} -DOUTPUT=${man_page}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
  COMMAND ${CMAKE_COMMAND} -E touch ${man_page}
  DEPENDS sinter sinter.1.in ManPage.cmake
  VERBATIM)
add_custom_target(man_page ALL DEPENDS ${man_page})

install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME sinter)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/sinter RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/sinter)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The sinter authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Optimising compiler of SysY and C, for x86-64, AArch64 and RISC-V")
set(CPACK_PACKAGE_DESCRIPTION "Every stage of the compiler can be inspected, run alone and tested.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(cross_packages "binutils-x86-64-linux-gnu, gcc-x86-64-linux-gnu, libc6-dev-amd64-cross")
else()
  set(cross_packages "binutils-aarch64-linux-gnu, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross")
endif()
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, gcc, libc6-dev, qemu-user, ${cross_packages}")
include(CPack)
