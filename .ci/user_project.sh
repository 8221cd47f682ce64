# shellcheck shell=bash
# Builds tests/package as a user would, and checks what the user gets.

# expect_instruction FILE PATTERN: the machine code has an instruction that matches.
expect_instruction() {
  objdump --disassemble --no-show-raw-insn "$1" | grep -E "$2" >/dev/null || fail "$1 has no instruction like $2"
}

# check_user_project FOLDER [CMAKE OPTION...]
check_user_project() {
  local folder=$1
  shift
  quietly cmake -S tests/package -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release "$@"
  cmake --build "$folder"
  ctest --test-dir "$folder" --output-on-failure --no-tests=error

  if ninja -C "$folder" -t commands doubles | grep -F doubles.cpp | grep -E ' -(W[^l]|m[a-z])'; then
    fail "a warning or processor flag reaches the user's own file"
  fi
}

# check_tuned_kernels FOLDER LU CLOSURE: the last two are the files that hold the library's kernels for doubles.
check_tuned_kernels() {
  local objects=$1/CMakeFiles register
  if nm --demangle "$objects/doubles.dir/doubles.cpp.o" | grep -F run_baseline; then
    fail "a file that works on doubles compiles kernels that the library should hold"
  fi
  [[ $(uname -m) == x86_64 ]] || return 0
  for register in ymm zmm; do
    expect_instruction "$2" "vfn?madd[0-9]+pd .*$register"
    expect_instruction "$3" "vminpd .*$register"
    expect_instruction "$objects/own_semiring.dir/own_semiring.cpp.o" "vmaxps .*$register"
  done
}
