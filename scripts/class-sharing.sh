# Class data sharing, which spares a short command most of its start. The first two runs of a
# subcommand list the classes that they load. The third makes an archive of those in the
# background, and later runs map it. Nothing here may fail a command.

# Whether a file is there, and younger than the JVM and the jars.
is_current() {
  [ -s "$1" ] &&
    [ -z "$(find -H "$(command -v "$java")" "$main" "$lib" -maxdepth 1 -cnewer "$1" -print -quit)" ]
}

# Takes a folder for one subcommand, and adds to the JVM's options in $tuning.
share_classes() {
  local archive=$1/classes.jsa lists=() list
  if [ -r "$archive" ] && is_current "$archive"; then
    tuning+=("-XX:SharedArchiveFile=$archive" -Xlog:cds=off)
    return
  fi
  mkdir -p "$1" 2> /dev/null && [ -w "$1" ] || return 0
  # An archive is being made, which on a busy machine takes minutes.
  [ -z "$(find "$1" -name '*.taken' -cmin -60 -print -quit)" ] || return 0
  rm -f "$1"/*.taken "$1"/*.part
  for list in "$1"/*.list; do
    if is_current "$list"; then lists+=("$list"); else rm -f "$list"; fi
  done
  if [ ${#lists[@]} -lt 2 ]; then
    tuning+=("-XX:DumpLoadedClassList=$1/$$.list" -Xlog:cds=off)
    return
  fi
  # A run that failed early has a short list. Whoever moves the longest makes the archive.
  list=$(ls -S "${lists[@]}" 2> /dev/null | sed -n 1p) || return 0
  mv "$list" "$1/$$.taken" 2> /dev/null || return 0
  rm -f "${lists[@]}"
  (
    nice "$java" -Xshare:dump -XX:+UseSerialGC "-XX:SharedClassListFile=$1/$$.taken" \
      "-XX:SharedArchiveFile=$1/$$.part" -cp "$main:$lib/*" && mv -f "$1/$$.part" "$archive" || true
    rm -f "$1/$$.taken" "$1/$$.part"
  ) < /dev/null > /dev/null 2>&1 &
}
