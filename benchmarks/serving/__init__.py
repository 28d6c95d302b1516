"""The HTTP service, under real gunicorn."""
