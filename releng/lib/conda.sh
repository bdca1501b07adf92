# shellcheck shell=bash
# Programs that the machine lacks, from conda-forge into the cache.

conda_client() {
  local client
  for client in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if have "$client"; then
      printf '%s\n' "$client"
      return
    fi
  done
  return 1
}

# conda_prefix PACKAGE...: where these packages are, or would be.
conda_prefix() { printf '%s\n' "$cache/conda/${1%%=*}-$(digest <<<"$*")"; }

# from_conda WHAT ADVICE PACKAGE...: installs the packages unless they are there. ADVICE is the way without conda.
from_conda() {
  local prefix
  prefix=$(conda_prefix "${@:3}")
  is_made "$prefix" && return
  conda_client >/dev/null ||
    die "$1 not found. $2 Or install micromamba, mamba or conda, and this command fetches what it needs."
  once "$prefix" "fetching $1 from conda-forge" conda_create "${@:3}"
}

conda_create() {
  "$(conda_client)" create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}
