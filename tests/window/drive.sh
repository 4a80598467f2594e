# shellcheck shell=bash
# Drives the real window on a display of its own, and finds what to click in the window's own
# transcript. It needs Xvfb, Mesa and xdotool.
# shellcheck source=app/setup/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../app/setup/common.sh"

patience=${ACKLAB_PATIENCE:-300} # seconds, for any one thing to happen
scratch=$(mktemp -d)
transcript=$scratch/transcript
program='' display_pid='' window_pid='' window=''

clean_up() {
  local pid
  for pid in $window_pid $display_pid; do
    kill "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
  done
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  [[ ! -f $transcript ]] || cat "$transcript" >&2
  cat "$scratch"/*.log >&2
  die "$@"
}

is_running() {
  kill -0 "$1" 2>/dev/null
}

await() {
  local deadline=$((SECONDS + patience))
  until "$@"; do
    is_running "${window_pid:-$display_pid}" || "$@" || fail "ended before: $*"
    ((SECONDS < deadline)) || fail "waited $patience s for: $*"
    sleep 0.1
  done
}

# look_up KIND START: prints the rest of the last such line of the transcript.
look_up() {
  [[ -f $transcript ]] && awk -F '\t' -v kind="$1" -v start="${2:-}" '
    $1 == kind && substr($2, 1, length(start)) == start { found = NF > 2 ? $3 " " $4 : $2 }
    END { if (found == "") exit 1; print found }' "$transcript"
}

shows() {
  look_up "$@" >/dev/null
}

has_drawn_since() {
  [[ $(look_up frames) != "$1" ]]
}

# click KIND START: clicks that control or text, and waits until the window is at rest again.
click() {
  local x y frames
  await shows "$@"
  read -r x y < <(look_up "$@")
  frames=$(look_up frames)
  xdotool mousemove --window "$window" "$x" "$y" click 1
  await has_drawn_since "$frames"
}

has_ended() {
  ! is_running "$window_pid"
}

# start_display [PROGRAM [XVFB_OPTION...]]: from here on, the user's folders are in the scratch folder.
start_display() {
  program=$(readlink -f "${1:-$root/build/bin/acklab}")
  [[ -x $program ]] || die "there is no program $program"
  Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp "${@:2}" \
    3>"$scratch/display" 2>"$scratch/xvfb.log" &
  display_pid=$!
  await test -s "$scratch/display"
  DISPLAY=:$(<"$scratch/display")
  export DISPLAY XDG_SESSION_TYPE=x11 XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data
  unset WAYLAND_DISPLAY
  cd "$scratch" || exit
}

stop_display() {
  kill "$display_pid"
  wait "$display_pid" || true
  display_pid=''
  rm "$scratch/display"
}

# open_window [ARGUMENT...]
open_window() {
  rm -f "$transcript"
  ACKLAB_TRANSCRIPT=$transcript "$program" "$@" >window.log 2>&1 &
  window_pid=$!
  await shows frames
  window=$(xdotool search --onlyvisible --name AckLab)
}

await_end() {
  await has_ended
  wait "$window_pid" || fail "the window ended with status $?"
  window_pid=''
  ! grep --quiet imgui-error window.log || fail "ImGui reported an error"
}
