# shellcheck shell=bash
# shellcheck source=app/setup/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../app/setup/common.sh"
# shellcheck source=app/setup/environment.sh
source "$root/app/setup/environment.sh"

# Puts Node, and the programs that package.json names, first on PATH.
use_node() {
  local folder=$root/tests/browser
  use_environment "$folder/environment.yml" ACKLAB_NODE_ENV
  if ! cmp --silent "$folder/package.json" "$folder/node_modules/.installed"; then
    say "installing tests/browser/package.json"
    npm install --prefix "$folder" --no-package-lock --ignore-scripts --no-audit --no-fund >&2 ||
      die "could not install tests/browser/package.json; run this again to retry"
    cp "$folder/package.json" "$folder/node_modules/.installed"
  fi
  export PATH=$folder/node_modules/.bin:$PATH
}
