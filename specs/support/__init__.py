"""What the claims work with, and what states nothing itself."""
