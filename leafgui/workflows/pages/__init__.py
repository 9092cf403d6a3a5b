"""The pages that a job goes through, and the work and scale that each takes."""
