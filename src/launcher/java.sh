# shellcheck shell=bash disable=SC2154
# Finds Java, and keeps an archive of the classes that it loads. Expects $launcher, this folder, and $module.

fail() {
  echo "rowmill: $*" >&2
  exit 1
}

# Refuses a job that needs a module which is not installed.
lack() {
  echo "rowmill: $1" >&2
  exit 2
}

# Sets $java.
find_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java=$(command -v "$java") || fail "cannot find ${JAVA_HOME:+$JAVA_HOME/bin/}java; install Java 25, or set JAVA_HOME"
}

# Sets $class_archive, in the folder $installation. It holds the classes that some small runs load, and
# shortens the start-up. Takes the flags that the run needs.
archive_classes() {
  local inode
  inode=$(ls -iL "$java")
  class_archive=$installation/classes-${inode//[^0-9]/}.jsa
  [[ -e $class_archive || ! -w $installation ]] && return
  [[ -t 2 ]] && echo "rowmill: preparing for quick starts (once)" >&2
  begin_work
  if ! list_classes "$@" -XX:TieredStopAtLevel=1 ||
    ! await "$java" -Xshare:dump --enable-native-access=ALL-UNNAMED -XX:SharedClassListFile="$work/classes" \
      -XX:SharedArchiveFile="$work/archive" -cp "$class_path"; then
    # Java also runs without an archive, so an empty file stands for one that could not be made.
    : >"$work/archive"
  fi
  mv -f "$work/archive" "$class_archive"
  end_work
}

# Writes the classes that the training runs load to $work/classes. Takes the flags of a run.
list_classes() {
  await "$java" "$@" -XX:DumpLoadedClassList="$work/loaded" -cp "$class_path" dev.rowmill.cli.Training \
    "$launcher/training.yaml" "file:${work//%/%25}/rows" "$module" &&
    # Classes of other class loaders cannot all be archived, and only they need the numbers.
    awk '/ source: / { next } { sub(/ id: [0-9]*$/, "") } !seen[$0]++' "$work/loaded" >"$work/classes"
}

# Deletes the installations of this engine but the last few: a long run may still be using one.
delete_old_installations() {
  local name=${installation##*/} old
  # shellcheck disable=SC2012
  (cd "${installation%/*}" && ls -dt -- "${name%-*}"-* | tail -n +4 | while IFS= read -r old; do rm -rf -- "$old"; done)
}

# Sets $work, a folder beside $installation that lasts until end_work or the script's end.
begin_work() {
  work=${installation%/*}/work.$$
  mkdir -p "$work" || fail "cannot write in ${installation%/*}"
  child='' leftovers=("$work")
  trap end_work EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 143' TERM
}

end_work() {
  if [[ $child ]] && kill "$child" 2>/dev/null; then
    wait "$child" || true
  fi
  rm -rf "${leftovers[@]}"
  trap - EXIT HUP INT TERM
}

# Runs a command in the background, where a signal can end the wait for it.
await() {
  local status=0
  "$@" </dev/null >"$work/log" 2>&1 &
  child=$!
  wait "$child" || status=$?
  child=
  return "$status"
}
