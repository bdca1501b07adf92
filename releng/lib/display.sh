# shellcheck shell=bash
# GTK, and a screen for what runs unwatched.

gtk_packages=(gtk3 adwaita-icon-theme fonts-conda-forge)
xvfb_packages=(xorg-xvfb-server)

has_gtk() { [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *libgtk-3.so.0* ]]; }

need_gtk() {
  local prefix
  export NO_AT_BRIDGE=${NO_AT_BRIDGE:-1}
  has_gtk && return
  from_conda "GTK 3" "On Debian or Ubuntu: sudo apt-get install libgtk-3-0 fonts-dejavu-core adwaita-icon-theme." \
    "${gtk_packages[@]}"
  prefix=$(conda_prefix "${gtk_packages[@]}")
  export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$prefix/lib
  export XDG_DATA_DIRS=$prefix/share:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
  once "$prefix/image-loaders" "listing GTK's image loaders" list_image_loaders "$prefix"
  export GDK_PIXBUF_MODULE_FILE=$prefix/image-loaders/loaders.cache
}

# The package's own list is relative to the running program, which is Java; CDT's GIF icons would not load.
list_image_loaders() {
  local line
  mkdir "$1"
  while IFS= read -r line; do
    [[ $line != '"lib/'* ]] || line=\"$2/${line:1}
    printf '%s\n' "$line"
  done <"$2/lib/gdk-pixbuf-2.0/2.10.0/loaders.cache" >"$1/loaders.cache"
}

has_display() { [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; }

# Starts a virtual screen that ends with this command, and makes it the display.
start_xvfb() {
  local number
  if ! have Xvfb; then
    from_conda Xvfb "On Debian or Ubuntu: sudo apt-get install xvfb." "${xvfb_packages[@]}"
    add_to_path "$(conda_prefix "${xvfb_packages[@]}")/bin"
  fi
  screen_folder=$(mktemp -d)
  export XAUTHORITY=$screen_folder/authority
  write_x_authority >"$XAUTHORITY"
  mkfifo "$screen_folder/number"
  Xvfb -displayfd 3 -auth "$XAUTHORITY" -screen 0 1400x900x24 -nolisten tcp -noreset \
    3>"$screen_folder/number" </dev/null >"$screen_folder/log" 2>&1 &
  screen_process=$!
  trap 'kill "$screen_process" 2>/dev/null; rm -rf "$screen_folder"' EXIT
  read -r -t 120 number <"$screen_folder/number" || die "Xvfb did not start: $(tail -n 5 "$screen_folder/log")"
  export DISPLAY=:$number GDK_BACKEND=x11
  unset WAYLAND_DISPLAY
}

# One entry for any host and display, with a random cookie, so that other users cannot reach the screen.
write_x_authority() {
  printf '\377\377\0\0\0\0\0\022MIT-MAGIC-COOKIE-1\0\020'
  head -c 16 /dev/urandom
}
