# shellcheck shell=bash
# Prints the jars of the module in folder $1, one to a line. Java runs this when a job needs them.
set -euo pipefail
launcher=${BASH_SOURCE[0]%/*}
root=${launcher%/*/launcher}
# shellcheck source=src/launcher/java.sh
source "$launcher/java.sh"
# shellcheck source=src/launcher/install.sh
source "$launcher/install.sh"
# Java reports this as its own refusal.
lack() {
  echo "$1"
  exit 3
}
install "$1"
IFS=: read -r -a jars <<<"$class_path"
[[ $class_path == */\* ]] && jars=("${class_path%\*}"*.jar)
printf '%s\n' "${jars[@]}"
