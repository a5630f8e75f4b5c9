add_subdirectory(ir)
add_subdirectory(analysis)

sinter_library(sinter_midend FOLDERS utils scalar scalar/simplify ipo loop vector LINKS sinter_analysis)
