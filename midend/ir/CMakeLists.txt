sinter_library(sinter_ir LINKS sinter_support)
