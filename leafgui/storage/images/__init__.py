"""Finding, decoding and encoding pictures, and what their files say of scale and date."""
