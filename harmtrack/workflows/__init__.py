"""What harmtrack does, one module a job. The public ones are re-exported from `harmtrack`."""
