"""Hosted chat APIs, through their vendors' own clients."""
