sinter_library(sinter_frontend FOLDERS ast parse sema irgen LINKS sinter_ir sinter_support)
target_link_libraries(sinter_frontend PRIVATE sinter_grammar)
