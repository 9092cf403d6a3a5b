"""The optional models: getting, keeping and loading them."""
