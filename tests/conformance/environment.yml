# The real broker, the client that drives it, and the linters for the driver's Python.
name: acklab-conformance
channels:
  - conda-forge
dependencies:
  - rabbitmq-server=4.2.5
  - python=3.13
  - pika
  - mypy
  - ruff
