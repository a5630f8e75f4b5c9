# Writes the man page OUTPUT, taking its options from `SINTER --help` so that the two cannot disagree.
execute_process(COMMAND ${SINTER} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(FIND "${help}" "\n\n" start)
string(SUBSTRING "${help}" ${start} -1 OPTIONS)
string(REGEX REPLACE "\n\n([^\n]+):" "\n.SS \\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[^ ]*( [^ ]+)?)  +" "\n.TP\n.B \\1\n" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/sinter.1.in ${OUTPUT} @ONLY)
