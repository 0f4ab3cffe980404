"""What builds, previews, checks and translates the book. Readers never import it."""
