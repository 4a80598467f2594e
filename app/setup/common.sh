# shellcheck shell=bash
# shellcheck disable=SC2034  # for the scripts that source this one
# What every script of the project starts from. Standard output is left to the program that a
# script runs, so all that is said here goes to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/acklab

say() {
  printf 'acklab: %s\n' "$*" >&2
}

die() {
  say "$@"
  exit 1
}

# with_lock FILE COMMAND...: waits until no other script holds FILE, then runs the command.
with_lock() {
  local file=$1
  shift
  mkdir -p "$(dirname "$file")"
  {
    if ! flock --nonblock 9; then
      say "waiting for another run to release $file"
      flock 9
    fi
    "$@"
  } 9>"$file"
}
