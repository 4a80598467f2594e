# shellcheck shell=bash
# Configures and builds the project with the tools of environment.yml.

# shellcheck source=app/setup/environment.sh
source "$(dirname "${BASH_SOURCE[0]}")/environment.sh"

use_build_environment() {
  use_environment "$root/environment.yml" ACKLAB_ENV
  # By its full name, so that CMake takes ar and objdump from beside it too.
  export CONDA_PREFIX=$ACKLAB_ENV CXX=$ACKLAB_ENV/bin/x86_64-conda-linux-gnu-g++
  # An active conda environment exports flags such as -O2 -march=nocona, and its own libraries.
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE
  # Lets checkouts in different folders share compiled objects.
  export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
}

# Clang has to be told where the build's compiler keeps its headers.
clang_options() {
  local gcc=$ACKLAB_ENV/bin/g++
  echo "-isystem$ACKLAB_ENV/include" "--sysroot=$("$gcc" -print-sysroot)" \
    "--gcc-install-dir=$(dirname "$("$gcc" -print-libgcc-file-name)")" \
    -Wno-unknown-warning-option -Wno-sign-conversion -Wno-c2y-extensions
}

# configure FOLDER [CMAKE_OPTION...]: does nothing if FOLDER is already configured that way.
configure() {
  local folder=$1
  shift
  local options=(-S "$root" -B "$folder" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
    -DACKLAB_WERROR="${ACKLAB_WERROR:-OFF}" "$@")
  local stamp=$folder/configured-with wanted="$ACKLAB_ENV $CXX ${options[*]}"
  [[ -e $folder/build.ninja && -e $stamp && $(<"$stamp") == "$wanted" ]] && return
  say "configuring ${folder#"$root/"}"
  rm -f "$stamp"
  cmake --fresh --log-level=WARNING "${options[@]}" >&2 || die "could not configure $folder"
  echo "$wanted" >"$stamp"
}

# build FOLDER TARGET [CMAKE_OPTION...]: says nothing if the target is up to date.
build() {
  with_lock "$1/lock" configure_and_build "$@" </dev/null
}

# The same with the linters' Clang, after use_build_environment.
build_with_clang() {
  local clang
  clang=$(use_environment "$root/.ci/environment.yml" ACKLAB_LINT_ENV && command -v clang++)
  CXX=$clang CXXFLAGS=$(clang_options) LDFLAGS=-Wl,-rpath,$ACKLAB_ENV/lib \
    build "$@" -DCMAKE_SYSROOT="$("$ACKLAB_ENV/bin/g++" -print-sysroot)"
}

# build_with_sanitizers TARGET: Clang instruments the code in half of GCC's time.
build_with_sanitizers() {
  build_with_clang "$root/build/sanitize" "$1" -DACKLAB_SANITIZE=ON -DCMAKE_BUILD_TYPE=Sanitize
  export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=8}
  export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
}

configure_and_build() {
  local folder=$1 target=$2
  configure "$folder" "${@:3}"
  cmake --build "$folder" --target "$target" |
    sed --unbuffered '/Re-checking globbed directories/d; /^ninja: no work to do/d' >&2 ||
    die "the build failed"
}
