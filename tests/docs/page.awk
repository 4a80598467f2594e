# Prints a page of the manual as a Bash script:
# - an `sh` block, and the `$` lines of a `console` block, are run;
# - so is an `acklab` command in the text, unless it has a PLACEHOLDER or is only a command's name;
# - a block whose first line is a comment with a file's name is written to that file.

/^```/ {
  if (writing) print "END_OF_FILE"
  language = in_block ? "" : substr($0, 4)
  in_block = !in_block
  starts_block = in_block
  writing = 0
  next
}

starts_block && language != "sh" && /^(#|--) [^ ]+\.[a-z]+$/ {
  printf "mkdir -p \"$(dirname '%s')\"\ncat >'%s' <<'END_OF_FILE'\n", $2, $2
  writing = 1
}

{ starts_block = 0 }

writing || language == "sh" { print }

language == "console" && /^\$ / { print substr($0, 3) }

!in_block {
  rest = $0
  while (match(rest, /`(\.\/)?acklab [^`]+`/)) {
    command = substr(rest, RSTART + 1, RLENGTH - 2)
    rest = substr(rest, RSTART + RLENGTH)
    if (command !~ /[A-Z][A-Z]/ && command !~ /acklab [a-z]+$/) print command
  }
}
