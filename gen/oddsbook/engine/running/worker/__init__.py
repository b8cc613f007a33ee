"""What runs inside a worker process. The build itself imports none of it."""
