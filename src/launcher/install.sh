# shellcheck shell=bash disable=SC2154,SC2034
# Builds a module of the checkout at $root into target/launcher. The archive has unpacked.sh in this file's place.

# Sets $class_path and $installation for the module in folder $1, and builds what is missing.
# An installation is named after its sources and never changes, so builds need no lock.
install() {
  local module=$1 sources sum
  sources=("$root"/{src/core,src/formats,src/beam,src/cli,"$module"}/{pom.xml,src/main})
  [[ $module == runners/direct || $module == connectors/* ]] || sources+=("$root"/runners/{direct,hadoop}/{pom.xml,src/main})
  sum=$(find "$root/pom.xml" "${sources[@]}" -type f -exec cksum {} + | cksum)
  installation=$root/target/launcher/${module##*/}-${sum%% *}
  class_path="$installation/lib/*"
  [[ -d $installation ]] || build "$module"
}

build() {
  local module=$1 folder
  command -v mvn >/dev/null || fail "cannot find mvn; building needs Apache Maven 3.10 or later"
  echo "rowmill: building $module (on first use, and after its sources change)" >&2
  begin_work
  for folder in "$root" "$root"/{src,runners,connectors}/*/; do
    leftovers+=("${folder%/}/target/launcher-$$")
  done
  await mvn --batch-mode --quiet --file "$root/pom.xml" --projects "$module" --also-make -Dlauncher=$$ \
    package dependency:copy-dependencies || {
    cat "$work/log" >&2
    fail "the build failed"
  }
  mkdir "$work/done"
  mv "$root/$module/target/launcher-$$/dependency" "$work/done/lib"
  mv "$root/$module/target/launcher-$$"/*.jar "$work/done/lib"
  [[ -d $installation ]] || mv "$work/done" "$installation"
  delete_old_installations
  end_work
}
