"""The parts of the speed benchmark. It reads /proc, and so needs Linux."""
