# shellcheck shell=bash disable=SC2154,SC2034
# Finds a module's jars in the archive that is unpacked at $root. Nothing is written there.

# Sets $class_path for the module in folder $1, and $installation, its folder in the user's cache.
install() {
  local engine=${1##*/} own list jars jar sum
  own=("$root/lib/rowmill-$engine"-*.jar)
  [[ -f ${own[0]} ]] || lack "this archive comes without $engine; use the full one, rowmill-VERSION-full.tar"
  class_path=${own[0]}
  for list in "$root/lib/$engine"*.classpath; do
    IFS=: read -r -a jars <"$list" || true
    for jar in "${jars[@]}"; do
      class_path+=:$root/$jar
    done
  done
  # Java refuses a class archive of jars that have moved or changed.
  sum=$({ ls -i "${own[0]}" && cat "${own[0]}"; } | cksum)
  installation=${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/rowmill/$engine-${sum%% *}
  if [[ ! -d $installation ]] && mkdir -p "$installation" 2>/dev/null; then
    delete_old_installations
  fi
}
