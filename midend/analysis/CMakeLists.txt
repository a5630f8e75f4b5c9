sinter_library(sinter_analysis LINKS sinter_ir)
