sinter_library(sinter_llvm LINKS sinter_ir)
