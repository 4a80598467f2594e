# shellcheck shell=bash
# Installs conda environments into the user's cache folder. Each is named by the hash of its file,
# so checkouts share it, and a changed file gets a new one.

# shellcheck source=app/setup/micromamba.sh
source "$(dirname "${BASH_SOURCE[0]}")/micromamba.sh"

# use_environment FILE VARIABLE: puts the environment of FILE first on PATH and sets VARIABLE to its
# folder. If VARIABLE is set already, that folder is used and nothing is installed.
use_environment() {
  local file=$1 variable=$2
  local prefix=${!variable:-} hash
  if [[ -z $prefix ]]; then
    hash=$(sha256sum <"$file")
    prefix=$cache/envs/${hash:0:16}
    # conda's compilers and launchers write this path into command lines without quoting it.
    [[ $prefix != *[[:space:]]* ]] ||
      die "tools cannot be installed in '$cache': set XDG_CACHE_HOME to a path without spaces"
    [[ -e $prefix/.complete ]] || with_lock "$prefix.lock" install_environment "$file" "$prefix"
  fi
  [[ -d $prefix/bin ]] || die "$variable is '$prefix', which is not a conda environment"
  prefix=$(cd "$prefix" && pwd)
  export "$variable=$prefix" PATH="$prefix/bin:$PATH"
}

install_environment() {
  local file=$1 prefix=$2
  [[ ! -e $prefix/.complete ]] || return 0 # by the run that held the lock
  find_micromamba
  say "installing ${file#"$root/"} into $prefix (needed once; it takes a few minutes)"
  rm -rf "$prefix"
  # The user's own conda configuration could add channels or stand another in for conda-forge.
  "$micromamba" create --yes --no-rc --no-env --override-channels --channel conda-forge \
    --root-prefix "$cache/mamba" --prefix "$prefix" --file "$file" >&2 </dev/null ||
    die "could not install ${file#"$root/"}; run this again to retry"
  touch "$prefix/.complete"
}
