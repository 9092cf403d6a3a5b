"""Hosting a live game: its server, and what the phones and the projector show."""
