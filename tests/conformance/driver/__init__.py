"""Plays scenario files on a real RabbitMQ and compares the outcome with the simulator's."""
