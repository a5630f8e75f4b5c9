# shellcheck shell=bash
# Completion for sinter. The options and the passes come from the compiler itself.

_sinter_passes() {
  "$1" --list-passes | cut -d ' ' -f 1 | grep -v :
}

_sinter() {
  local word=$2 option=$3 choices
  # Bash splits --target=aarch64 into three words.
  if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 1]} word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  local listed=
  case $option in
    --target) choices='x86_64 aarch64 riscv64' ;;
    -march) choices='x86-64-v3 x86-64 armv8-a' ;;
    --emit) choices='tokens ast ir llvm mir' ;;
    -x) choices='sysy c cpp-output ir mir assembler assembler-with-cpp none' ;;
    -std) choices='c89 c99 c11 c17 gnu89 gnu99 gnu11 gnu17 sysy sysy-ext' ;;
    --stop-after | --start-after) choices=$(_sinter_passes "$1") ;;
    --run-pass | --disable-pass)
      choices=$(_sinter_passes "$1")
      listed=${word%"${word##*,}"}
      ;;
    *)
      [[ $word == -* ]] || return 0 # Bash then completes a file name.
      choices="-O0 -O2 -Wall -Wextra -Werror -fPIC -fno-builtin -fsyntax-only -fwhole-program"
      choices+=" $("$1" --help | sed -nE 's/^  (-[-[:alnum:]]+=?).*/\1/p')"
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${word#"$listed"}")
  if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}

complete -o default -F _sinter sinter
