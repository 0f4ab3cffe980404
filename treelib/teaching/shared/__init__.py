"""What several lessons use. No lesson imports another."""
