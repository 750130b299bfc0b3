# shellcheck shell=bash disable=SC2154
# Builds a module of the checkout at $root into target/launcher, for scripts that run it.

fail() {
  echo "rowmill: $*" >&2
  exit 1
}

# Sets $java.
find_java() {
  java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  java=$(command -v "$java") || fail "cannot find ${JAVA_HOME:+$JAVA_HOME/bin/}java; install JDK 17 or later, or set JAVA_HOME"
}

# Sets $class_path for the module in folder $1, and builds what is missing.
# An installation is named after its sources and never changes, so builds need no lock.
install() {
  local module=$1 sources sum
  sources=("$root"/{src/core,src/formats,src/beam,src/cli,"$module"}/{pom.xml,src/main})
  [[ $module == runners/direct ]] || sources+=("$root"/runners/{direct,hadoop}/{pom.xml,src/main})
  sum=$(find "$root/pom.xml" "${sources[@]}" -type f -exec cksum {} + | cksum)
  installation=$root/target/launcher/${module##*/}-${sum%% *}
  class_path="$installation/lib/*"
  [[ -d $installation ]] || build "$module"
}

build() {
  local module=$1 old
  command -v mvn >/dev/null || fail "cannot find mvn; building needs Apache Maven 3.6.3 or later"
  echo "rowmill: building $module (on first use, and after its sources change)" >&2
  begin_work
  await mvn --batch-mode --quiet --file "$root/pom.xml" --projects "$module" --also-make -Dlauncher=$$ \
    package dependency:copy-dependencies  || {
    cat "$work/log" >&2
    fail "the build failed"
  }
  mkdir "$work/done"
  mv "$root/$module/target/launcher-$$/dependency" "$work/done/lib"
  mv "$root/$module/target/launcher-$$"/*.jar "$work/done/lib"
  [[ -d $installation ]] || mv "$work/done" "$installation"
  # The last few stay, since a long run may still be loading classes from one.
  # shellcheck disable=SC2012
  ls -dt "${installation%-*}"-* | tail -n +4 | while IFS= read -r old; do rm -rf "$old"; done
  end_work
}

# Sets $class_archive, which holds the classes that a small run loads and shortens its start-up.
# Takes the flags that the run needs.
archive_classes() {
  local inode
  inode=$(ls -iL "$java")
  class_archive=$installation/classes-${inode//[^0-9]/}.jsa
  [[ -e $class_archive || ! -w $installation ]] && return
  begin_work
  if ! list_classes "$@" ||
    ! await "$java" -Xshare:dump -XX:SharedClassListFile="$work/classes" -XX:SharedArchiveFile="$work/archive" \
      -cp "$class_path"; then
    # Java also runs without an archive, so an empty file stands for one that could not be made.
    : >"$work/archive"
  fi
  mv -f "$work/archive" "$class_archive"
  end_work
}

# Writes the classes that colspecs and a spec load to $work/classes. Takes the flags of a run.
list_classes() {
  local sample=file:${work//%/%25}
  await "$java" "$@" -XX:DumpLoadedClassList="$work/1" -cp "$class_path" dev.rowmill.cli.Main \
    -r 100 -f "$sample/a" s:5:9:z:5 d:1:9:u:0 i:1:9:u:0 bm:5:1:u:0 &&
    await "$java" "$@" -XX:DumpLoadedClassList="$work/2" -cp "$class_path" dev.rowmill.cli.Main \
      -m 2 --format parquet -f "$sample/b" "$root/src/launcher/training.yaml" &&
    # Each list numbers its classes from 0.
    sed 's/ id: [0-9]*$//' "$work/1" "$work/2" | awk '!seen[$0]++' >"$work/classes"
}

begin_work() {
  work=$root/target/launcher/work.$$
  mkdir -p "$work" || fail "cannot build in $root"
  child=
  trap end_work EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 143' TERM
}

end_work() {
  if [[ $child ]] && kill "$child" 2>/dev/null; then
    wait "$child" || true
  fi
  rm -rf "$work" "$root"/{.,src/*,runners/*}/target/launcher-$$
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
