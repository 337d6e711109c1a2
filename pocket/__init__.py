"""The pocket app: its page and scripts, and in `build/` what packs them with the app."""
