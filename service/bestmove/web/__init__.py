"""The HTTP service: Flask routes over the library, run by gunicorn."""
