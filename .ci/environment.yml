# The linters, and the libraries whose types the Python is checked against. They are apart from the
# build's tools, which users install too.
name: acklab-lint
channels:
  - conda-forge
dependencies:
  - clang-tools=22
  - clangxx=22
  - shellcheck=0.11
  - python=3.13
  - mypy
  - ruff
  - pika
  - simpy=4
