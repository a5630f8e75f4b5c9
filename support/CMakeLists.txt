find_package(fmt REQUIRED)

sinter_library(sinter_support LINKS fmt::fmt)
