# The real broker, and the client that drives it.
name: acklab-conformance
channels:
  - conda-forge
dependencies:
  - rabbitmq-server=4.2.5
  - python=3.13
  - pika
