# shellcheck shell=bash
# Finds micromamba, or fetches it from its makers' releases.

# shellcheck source=app/setup/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

micromamba_release=2.9.0-0
micromamba_url=https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_release/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

# Sets `micromamba` to the program's path.
find_micromamba() {
  micromamba=$(type -P micromamba) && return
  micromamba=$cache/micromamba-$micromamba_release
  [[ -x $micromamba ]] || with_lock "$micromamba.lock" download_micromamba
}

download_micromamba() {
  local partial=$micromamba.partial
  [[ $(uname -sm) == "Linux x86_64" ]] ||
    give_up_on_micromamba "micromamba is downloaded only on Linux x86_64, and this is $(uname -sm)"
  type -P curl >/dev/null || give_up_on_micromamba "curl is needed to download micromamba"

  say "downloading micromamba $micromamba_release"
  if ! curl --disable --fail --location --progress-bar --connect-timeout 30 \
    --output "$partial" "$micromamba_url"; then
    rm -f "$partial"
    give_up_on_micromamba "could not download $micromamba_url"
  fi
  if [[ $(sha256sum <"$partial") != "$micromamba_sha256  -" ]]; then
    rm -f "$partial"
    give_up_on_micromamba "$micromamba_url does not have the checksum $micromamba_sha256"
  fi
  chmod +x "$partial"
  mv "$partial" "$micromamba"
}

give_up_on_micromamba() {
  say "$1"
  die "install micromamba on your PATH and run this again:" \
    "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
}
