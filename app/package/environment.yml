# What app/package/build needs. The recipe names the compiler and the libraries.
name: acklab-package
channels:
  - conda-forge
dependencies:
  - rattler-build
