# The linters for C++ and shell. They are apart from the build's tools, which users install too.
name: acklab-lint
channels:
  - conda-forge
dependencies:
  - clang-tools=22
  - clangxx=22
  - shellcheck=0.11
