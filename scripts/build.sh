# Shared by the launchers, which set $root to the checkout first.

is_stale() {
  local stamp=$root/$1/target/built
  [ ! -e "$stamp" ] || [ -n "$(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main \
    "$root"/schemas -newer "$stamp" -print -quit)" ]
}

# Packages a module and its dependencies, without checks or tests.
build_if_stale() {
  is_stale "$1" || return 0
  mkdir -p "$root/target"
  (
    # Two commands at once must not both build. Not every system has flock.
    if command -v flock > /dev/null; then flock 9; fi
    is_stale "$1" || exit 0
    echo "Building Egret; the first time, this downloads HBase and Phoenix." >&2
    if ! (cd "$root" && mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip \
      --projects "$1" --also-make package) > "$root/target/build.log" 2>&1 < /dev/null; then
      tail -n 30 "$root/target/build.log" >&2
      echo "The build failed; it needs JDK 17 and Maven. See $root/target/build.log" >&2
      exit 1
    fi
    touch "$root/$1/target/built"
  ) 9> "$root/target/build.lock"
}
