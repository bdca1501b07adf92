# shellcheck shell=bash
# The command line's own package. javac builds it from the bundles that need nothing of Eclipse, so it takes neither
# Tycho nor the target platform, and a use of Eclipse in one of them fails this build.

plain_bundles=(core binary gdb recorder analysis cli)
native_architectures=(amd64 aarch64 ppc64le)
# Something to try it on. The launcher also explains these once, to learn which classes a run loads.
package_samples=(bundles/dev.warpscope.project/samples/host_pointer/host_pointer.nvcudmp.xz
  tests/fixtures/dumps/{null_choice,local_overrun}.nvcudmp.xz tests/fixtures/sanitizer/race.racecheck.txt)

# Sets $libraries to a folder with the jars that releng/libraries/pom.xml names.
need_libraries() {
  libraries=$cache/libraries/$(checksums releng/{libraries/pom.xml,lib/package.sh} | digest)
  is_made "$libraries" && return
  have mvn || die "Maven is needed. On Debian or Ubuntu: sudo apt-get install maven"
  once "$libraries" "fetching the libraries" fetch_libraries
}

fetch_libraries() {
  mkdir "$1" && cd "$1" || return
  cp "$root/releng/libraries/pom.xml" .
  local copy=(mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies)
  "${copy[@]}" -DoutputDirectory=.
  "${copy[@]}" -DoutputDirectory=sources -DincludeArtifactIds=picocli -Dclassifier=sources
  recompile picocli-*.jar sources
}

# recompile JAR SOURCE_FOLDER: picocli is published for Java 5, and Java 17 leaves classes of that age out of the
# archive from which it starts quickly.
recompile() {
  (cd "$2" && "${java%java}jar" --extract --file ./*-sources.jar)
  "${java}c" --release 17 -encoding UTF-8 -g -proc:none -nowarn -XDstringConcat=inline -d "$2/classes" "$2"/*/*.java
  "${java%java}jar" --create --file "$1" -C "$2/classes" .
  rm -rf "$2"
}

# Sets $package to the entry for today's sources. It holds the folder "warpscope", as the archive does.
need_package() {
  local folders=("${plain_bundles[@]/#/bundles/dev.warpscope.}")
  package=$cache/packages/$(checksums "${folders[@]}" "${package_samples[@]}" LICENSE docs/command-line.md \
    releng/{libraries,package,lib/package.sh} | digest)
  hold "$package"
  is_made "$package" && return
  need_jdk
  need_libraries
  once "$package" "building the command line" make_package
}

package_version() { sed -n 's/^Bundle-Version: \([0-9.]*[0-9]\).*/\1/p' "$root/bundles/dev.warpscope.cli/META-INF/MANIFEST.MF"; }

make_package() {
  local home=$1/warpscope
  prune "$cache/packages"
  mkdir -p "$home"/{bin,lib/native,licenses,samples} "$1/work"
  cp "$libraries"/*.jar "$home/lib"
  unbundle_zstd "$home/lib" "$1/work/zstd"
  have cc || die "a C compiler is needed. On Debian or Ubuntu: sudo apt-get install gcc libc6-dev"
  sh "$root/bundles/dev.warpscope.recorder/native/build.sh" "$1/work/classes/linux-x86_64"
  cp "$1"/work/classes/linux-x86_64/* "$home/lib/native"
  make_jar "$home/lib" "$1/work/classes"
  install -m 755 "$root/releng/package/warpscope" "$home/bin"
  cp "$root/LICENSE" "$home"
  cp "${package_samples[@]/#/"$root"/}" "$home/samples"
  # The other pages of the manual are not in the package, so links to them become plain words.
  sed -E 's/\[([^]]*)\]\([a-z-]+\.md[^)]*\)/\1/g' "$root/docs/command-line.md" >"$home/README.md"
  copy_licenses "$home/licenses"
  chmod -R u+w,go-w,a+rX "$home"
  rm -rf "$1/work"
}

# make_jar LIB CLASSES
make_jar() {
  local bundle
  for bundle in "${plain_bundles[@]}"; do
    mkdir -p "$2" && cp -R "$root/bundles/dev.warpscope.$bundle/src/." "$2" && chmod -R u+w "$2"
  done
  (cd "$2" || exit
    find . -name '*.java' >../sources
    # Joining strings without invokedynamic saves a tenth of a second at each start.
    "${java}c" -J-XX:TieredStopAtLevel=1 --release 17 -encoding UTF-8 -g -proc:none -nowarn -XDstringConcat=inline \
      -cp "../../warpscope/lib/*" @../sources
    find . -name '*.java' -delete)
  {
    printf '%s\n' "Main-Class: dev.warpscope.cli.Main" "Implementation-Version: $(package_version)" \
      "Enable-Native-Access: ALL-UNNAMED" "Class-Path: "
    (cd "$1" && printf '  %s\n' *.jar)
  } >"$2.mf"
  "${java%java}jar" --create --no-compress --file "$1/warpscope.jar" --manifest "$2.mf" -C "$2" .
}

# unbundle_zstd LIB WORK: left in the jar, the native code would be copied to the temporary folder and run from there,
# which fails where that folder is full, read-only or mounted noexec.
unbundle_zstd() {
  local jar architecture
  jar=$(printf %s "$1"/zstd-jni-*.jar)
  mkdir "$2" && (cd "$2" && "${java%java}jar" --extract --file "$jar")
  for architecture in "${native_architectures[@]}"; do
    mv "$2/linux/$architecture"/*.so "$1/native/zstd-$architecture.so"
  done
  "${java%java}jar" --create --file "$jar" -C "$2" com
}

copy_licenses() {
  local jar name
  cp "$root"/releng/package/licenses/* "$1"
  for jar in "$libraries"/commons-*.jar; do
    name=${jar##*/}
    (cd "$1" && "${java%java}jar" --extract --file "$jar" META-INF/{LICENSE,NOTICE}.txt)
    mv "$1/META-INF/NOTICE.txt" "$1/NOTICE-${name%.jar}.txt"
    mv "$1/META-INF/LICENSE.txt" "$1/Apache-2.0.txt"
  done
  rmdir "$1/META-INF"
}

# Sets $archive to the .tar.gz of the package.
need_archive() {
  need_package
  once "$package/archive" "packing the command line" make_archive
  archive=$package/archive/warpscope-$(package_version).tar.gz
}

make_archive() {
  local name
  name=warpscope-$(package_version)
  mkdir "$1"
  tar -C "$package" --owner=0 --group=0 --numeric-owner --sort=name --transform "s/^warpscope/$name/" \
    -czf "$1/$name.tar.gz" warpscope
}

command_package() {
  (($# == 0)) || die "package takes no arguments"
  need_archive
  printf '%s\n' "$archive"
}
