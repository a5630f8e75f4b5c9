add_subdirectory(ir)
add_subdirectory(analysis)
add_subdirectory(llvm)

sinter_library(sinter_midend FOLDERS utils scalar scalar/simplify ipo loop nest parallel vector lower LINKS sinter_analysis sinter_llvm)
