# shellcheck shell=bash
# The target platform. WARPSCOPE_PLATFORM is empty for the one built from releng/target-platform, "official" for the
# sites in releng/pde/official.target, or p2 repositories (URLs or folders) with commas between.

is_default_platform() { [[ -z ${WARPSCOPE_PLATFORM:-} ]]; }

# The repositories that WARPSCOPE_PLATFORM names, one URL a line.
platform_sites() {
  local sites site
  if [[ $WARPSCOPE_PLATFORM == official ]]; then
    sed -n 's/.*<repository location="\([^"]*\)".*/\1/p' "$root/releng/pde/official.target"
    return
  fi
  IFS=, read -ra sites <<<"$WARPSCOPE_PLATFORM"
  for site in "${sites[@]}"; do
    if [[ $site =~ ^[a-z]+: ]]; then
      printf '%s\n' "${site// /%20}"
    else
      [[ -d $site ]] || die "WARPSCOPE_PLATFORM names '$site', which is neither a URL nor a folder"
      file_url "$(realpath "$site")"
    fi
  done
}

# A name for the platform, found without building it.
platform_key() {
  if is_default_platform; then
    (cd "$root/releng/target-platform" && LC_ALL=C && sha256sum -- *) | digest
  else
    platform_sites | digest
  fi
}

# Sets $platform_url to one p2 repository that holds the whole platform, and $platform_options to Maven's options for it.
need_platform() {
  local folder
  folder=$cache/platforms/$(platform_key)
  if is_default_platform; then
    is_made "$folder" || need_platform_tools
    once "$folder" "building Eclipse and CDT (once; a few minutes)" build_platform
    ln -sfn "$folder/repository" "$cache/platform" || true # for PDE and plain Maven
  else
    once "$folder" "listing the p2 repositories" write_composite
  fi
  platform_url=$(file_url "$folder/repository")
  platform_options=("-Declipse.repository=$platform_url")
  # Later releases deprecate API whose replacement CDT 9.9 lacks.
  is_default_platform || platform_options+=(-Dwarnings.fail=false)
}

need_platform_tools() {
  local tool
  [[ -n ${CDT_TARBALL:-} ]] || have apt-get || die "the default platform takes CDT's sources through apt." \
    "Without apt, build against the official sites: export WARPSCOPE_PLATFORM=official"
  for tool in gcc unzip xz; do
    have "$tool" || die "$tool is needed. On Debian or Ubuntu: sudo apt-get install gcc libc6-dev unzip xz-utils"
  done
  need_maven
}

build_platform() {
  MVN=$maven sh "$root/releng/target-platform/build.sh" "$1"
  find "$1" -mindepth 1 -maxdepth 1 ! -name repository -exec rm -rf {} +
}

write_composite() {
  mkdir -p "$1/repository"
  composite metadata Metadata >"$1/repository/compositeContent.xml"
  composite artifact Artifact >"$1/repository/compositeArtifacts.xml"
}

composite() {
  cat <<XML
<?xml version='1.0' encoding='UTF-8'?>
<?composite$2Repository version='1.0.0'?>
<repository name='Target platform' version='1.0.0'
    type='org.eclipse.equinox.internal.p2.$1.repository.Composite$2Repository'>
  <properties><property name='p2.atomic.composite.loading' value='true'/></properties>
  <children>
$(platform_sites | sed 's/&/\&amp;/g; s/"/%22/g; s/.*/    <child location="&"\/>/')
  </children>
</repository>
XML
}
