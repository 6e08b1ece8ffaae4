# shellcheck shell=bash
# Set-up shared by utils/lower, utils/check, bench/run and .ci/run. Nothing here
# writes to standard output.
#
#   MLIR_DIR        an MLIR to use, instead of installing Debian's
#   TOSAPOOL_BUILD  the build folder; by default build/ in the checkout
#   TOSAPOOL_CACHE  where Python and conda environments go

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${TOSAPOOL_BUILD:-$root/build}
cache=${TOSAPOOL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tosapool}
cmake_options=()

say() { echo "tosapool: $*" >&2; }

fail() {
  say "error: $*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local output
  if ! output=$("$@" 2>&1); then
    echo "$output" >&2
    fail "$1 failed"
  fi
}

# Installs those of the given Debian packages that are missing.
install_packages() {
  has apt-get || fail "there is no apt-get; please install these yourself: $*"
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || fail "there is no sudo; please install as root: ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  # One unreachable source need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; going on"
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-remove --no-install-recommends "${missing[@]}"
}

# Takes COMMAND:PACKAGE pairs, and installs the package of each missing command.
require_commands() {
  local pair packages=()
  for pair in "$@"; do
    has "${pair%%:*}" || packages+=("${pair#*:}")
  done
  ((${#packages[@]} == 0)) || install_packages "${packages[@]}"
}

require_openmp() {
  # A newer libomp package would remove the one that is there.
  [[ $(PATH=$PATH:/sbin ldconfig -p) == *libomp.so.5* ]] || install_packages libomp5
}

read_cmake_cache() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# Builds the given targets, with any $cmake_options, and exports LLVM_TOOLS.
build_targets() {
  require_commands cmake:cmake ninja:ninja-build "${CXX:-c++}:g++" "${CC:-cc}:gcc"
  local mlir=${MLIR_DIR:-/usr/lib/llvm-22/lib/cmake/mlir}
  [[ -n ${MLIR_DIR:-} ]] || install_packages libmlir-22-dev mlir-22-tools llvm-22-dev
  [[ -f $mlir/MLIRConfig.cmake ]] ||
    fail "MLIR_DIR is $mlir, which holds no MLIRConfig.cmake"
  mlir=$(realpath -s "$mlir")

  local first_options=()
  # What CMake remembers of one MLIR is wrong for another.
  if [[ ! -f $build/CMakeCache.txt || ! $(read_cmake_cache MLIR_DIR) -ef $mlir ]]; then
    say "building against $mlir; the first build takes a few minutes"
    rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles"
    # One translation unit for each layer builds several times as fast.
    first_options=(-G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  fi
  quietly cmake -S "$root" -B "$build" "${first_options[@]}" -DMLIR_DIR="$mlir" \
    "${cmake_options[@]}"
  quietly cmake --build "$build" --parallel "$(nproc)" --target "$@"
  LLVM_TOOLS=$(read_cmake_cache TOSAPOOL_LLVM_TOOLS)
  export LLVM_TOOLS
}

# Installs utils/requirements/NAME.txt into the environment at PREFIX.
install_requirements() {
  local prefix=$1 name=$2
  local list=$root/utils/requirements/$name.txt
  cmp -s "$list" "$prefix/$name.txt" && return
  say "installing the PyPI packages in ${list#"$root"/} into $prefix"
  quietly "$prefix/bin/python3" -m pip install -r "$list"
  cp "$list" "$prefix/$name.txt"
}

# Makes the virtual environment $cache/NAME, from the requirements of that name.
require_venv() {
  if ! "$cache/$1/bin/python3" -m pip --version &>/dev/null; then
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    quietly python3 -m venv --clear "$cache/$1"
  fi
  install_requirements "$cache/$1" "$1"
}

# Makes the conda environment $cache/NAME, from the packages that follow.
require_conda() {
  local prefix=$cache/$1
  shift
  [[ -f $prefix/packages.txt && $(<"$prefix/packages.txt") == "$*" ]] && return
  has micromamba || fail "micromamba is needed to install from conda-forge: $*"
  say "installing from conda-forge into $prefix: $*"
  rm -rf "$prefix"
  quietly micromamba create -y -p "$prefix" --override-channels -c conda-forge "$@"
  echo "$*" >"$prefix/packages.txt"
}

# Makes $cache/frameworks, with PyTorch, torchvision and oneDNN.
require_frameworks() {
  require_conda frameworks python=3.12 pip numpy=2.5.4 pytorch-cpu=2.13.0 \
    torchvision=0.28.0 onednn=3.13
  install_requirements "$cache/frameworks" frameworks
}

# Makes $cache/conformance, which holds Arm's tests for the pools.
require_conformance_suite() {
  local suite=$cache/conformance
  cmp -s "$cache/test/test.txt" "$suite/test.txt" && return
  say "generating Arm's conformance tests into $suite (500 MB)"
  rm -rf "$suite" "$suite-build"
  PATH=$cache/test/bin:$PATH quietly tosa_verif_conformance_generator \
    --op {avg,max}_pool2d{,_adaptive} --extension all --test-type positive \
    --output-type binary --jobs "$(nproc)" --output-directory "$suite" \
    --build-directory "$suite-build"
  rm -rf "$suite-build"
  cp "$cache/test/test.txt" "$suite"
}

# Installs the emulators, and what links a program for each.
require_arm() {
  install_packages clang-22 lld-22 qemu-user qemu-system-arm g++-aarch64-linux-gnu \
    gcc-arm-none-eabi libnewlib-arm-none-eabi gcc-riscv64-linux-gnu libc6-dev-riscv64-cross
}


require_clang() {
  [[ -x $LLVM_TOOLS/clang++ ]] || install_packages clang-22
  [[ -x $LLVM_TOOLS/clang++ ]] || fail "there is no clang++ in $LLVM_TOOLS"
}
