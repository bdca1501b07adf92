# shellcheck shell=bash
# The CUDA tools: the installed toolkit first, and conda-forge for what it lacks.

debugger_packages=(cuda-gdb=13.2.20 cuda-cuobjdump cuda-nvdisasm cuda-sanitizer-api)
compiler_packages=(cuda-nvcc-impl=13.0)
toolkit_advice="Install the CUDA Toolkit 12.4 or newer, and put its bin folder on the PATH or set CUDA_HOME."

add_to_path() {
  [[ ! -d $1 || :$PATH: == *":$1:"* ]] || PATH+=:$1
}

# Puts installed toolkits on the PATH, in the order in which Warpscope searches them, ahead of anything fetched.
use_installed_cuda() {
  local home
  if [[ ${CUDA_GDB:-} == */* ]]; then
    CUDA_GDB=$(realpath -ms "$CUDA_GDB")
  fi
  while IFS= read -r home; do
    [[ -z $home ]] || add_to_path "$home/bin"
  done < <(printf '%s\n' "${CUDA_HOME:-}" "${CUDA_PATH:-}" /usr/local/cuda &&
    printf '%s\n' /usr/local/cuda-* | sort -rV && printf '%s\n' "${CONDA_PREFIX:-}")
}

# A debugger that the user named is never replaced: if it is wrong, Warpscope says so.
has_cuda_tool() {
  [[ -n ${CUDA_GDB:-} && ($1 == cuda-gdb || -x ${CUDA_GDB%/*}/$1 || -x $CUDA_GDB/bin/$1) ]] || have "$1"
}

# provide TOOLS PACKAGE...: puts the tools (one word each) on the PATH, from these packages if need be.
provide() {
  local tool missing=
  use_installed_cuda
  for tool in $1; do
    has_cuda_tool "$tool" || missing+=${missing:+, }$tool
  done
  [[ -n $missing ]] || return 0
  # In a subshell, so that a caller that can do without the tools may go on.
  (from_conda "$missing" "$toolkit_advice" "${@:2}") || return
  add_to_path "$(conda_prefix "${@:2}")/bin"
}

# need_debugger [TOOL...]: cuda-gdb and the tools that read device code, and any others named.
need_debugger() { provide "cuda-gdb cuobjdump nvdisasm $*" "${debugger_packages[@]}"; }

need_compiler() {
  if ! have g++; then
    say "nvcc needs a host compiler. On Debian or Ubuntu: sudo apt-get install g++"
    return 2
  fi
  provide nvcc "${compiler_packages[@]}"
}
