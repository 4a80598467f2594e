# Node, for the browser tests and for JavaScript's linters. package.json has what npm adds to it.
name: acklab-node
channels:
  - conda-forge
dependencies:
  - nodejs=22
