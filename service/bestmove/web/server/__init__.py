"""`bestmove serve`: the application under gunicorn, with our own master and worker."""
