# The SimPy peer, and the Python that runs the benchmark.
name: acklab-bench
channels:
  - conda-forge
dependencies:
  - python=3.13
  - simpy=4
