find_package(fmt REQUIRED)

sinter_library(sinter_support FOLDERS graph LINKS fmt::fmt)
