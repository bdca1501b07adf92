# shellcheck shell=bash
# explain and doctor: plain Java on a flat class path, with no OSGi, GTK or display.

run_cli() {
  need_eclipse
  need_site
  need_java
  # The JVM's own warnings go to standard output unless told otherwise, where they would spoil the JSON.
  exec "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xlog:all=warning:stderr \
    -cp "$build/site/plugins/*:$eclipse/plugins/*" dev.warpscope.cli.Main "$@"
}

# Whether a file begins as ELF, xz or gzip does. Only a dump needs the debugger.
may_be_dump() {
  [[ -f $1 && -r $1 && $(od -An -tx1 -N4 <"$1" | tr -d ' ') =~ ^(7f454c46|fd377a58|1f8b) ]]
}

try_for_debugger() { need_debugger || say "going on with the tools that are there"; }

command_explain() {
  local argument
  for argument in "$@"; do
    if may_be_dump "$argument"; then
      try_for_debugger
      break
    fi
  done
  run_cli explain "$@"
}

command_doctor() {
  try_for_debugger
  run_cli doctor "$@"
}
