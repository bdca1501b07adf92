# shellcheck shell=bash
# Java, Maven and the locale that they run in.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
maven_version=3.9.16
maven=$cache/maven/$maven_version/bin/mvn

# Java 17 takes the encoding of file names from the locale, and in the C locale cannot open a name that is not ASCII.
use_utf8() {
  [[ $(locale charmap 2>/dev/null) == UTF-8 ]] || export LC_ALL=C.UTF-8
}

need_java() {
  have "$java" || die "Java 17 or newer is needed. On Debian or Ubuntu: sudo apt-get install openjdk-17-jdk"
}

need_jdk() {
  local version
  version=$("${java}c" -version 2>/dev/null | sed -n 's/^javac \([0-9]*\).*/\1/p') || true
  ((${version:-0} >= 17)) || die "JDK 17 or newer is needed, on the PATH or in JAVA_HOME." \
    "On Debian or Ubuntu: sudo apt-get install openjdk-17-jdk"
}

# Tycho needs Maven 3.9. The installed Maven, of any version, downloads it from wherever it is set up to look.
need_maven() {
  need_jdk
  is_made "${maven%/bin/mvn}" && return
  have mvn || die "Maven is needed. On Debian or Ubuntu: sudo apt-get install maven"
  once "${maven%/bin/mvn}" "fetching Maven $maven_version" fetch_maven
}

fetch_maven() {
  mkdir "$1" && cd "$1" || return
  mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
    -Dartifact="org.apache.maven:apache-maven:$maven_version:tar.gz:bin" -DoutputDirectory=.
  tar -xzf apache-maven-*.tar.gz --strip-components=1
  rm apache-maven-*.tar.gz
}
