# The service behind nginx:   docker compose -f deploy/compose.yaml up --build
# A Dask cluster as well:     docker compose -f deploy/compose.yaml --profile cluster up --build
name: bestmove

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-bestmove: &bestmove
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true

services:
  service:
    <<: *bestmove
    environment:
      # Each is passed on only if it is set where Compose runs.
      - BESTMOVE_API_KEYS
      - BESTMOVE_CORES
      - BESTMOVE_CORS_ORIGINS
      - BESTMOVE_GAMES
      - BESTMOVE_MAX_BODY_MB
      - BESTMOVE_MAX_THREADS
      - BESTMOVE_TABLE_MB
      - BESTMOVE_WORKERS
    volumes: ["${BESTMOVE_GAMES_FOLDER:-./games}:/games:ro"]
    # Above BESTMOVE_DRAIN_MS + BESTMOVE_MAX_TIME_MS + 10 s.
    stop_grace_period: 50s

  nginx:
    <<: *confined
    image: nginxinc/nginx-unprivileged:1.28-alpine
    depends_on:
      service:
        condition: service_healthy
        # nginx looks up the service's address once, when it starts.
        restart: true
    ports: ["${BESTMOVE_PUBLISH:-127.0.0.1:8000}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    stop_grace_period: 50s

  # Dask runs any code that reaches it, so its network has no way in or out.
  scheduler:
    <<: *bestmove
    profiles: [cluster]
    networks: [cluster]
    command: [dask, scheduler, --host, scheduler, --port, "8786", --no-dashboard]
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('scheduler', 8786))"]
      interval: 5s

  worker:
    <<: *bestmove
    profiles: [cluster]
    networks: [cluster]
    command: [dask, worker, "tcp://scheduler:8786", --nthreads, "1", --no-dashboard]
    depends_on:
      scheduler:
        condition: service_healthy
    healthcheck:
      disable: true
    deploy:
      replicas: 2

  # Runs one job on the files in the current folder. See docs/deploy.md.
  batch:
    <<: *bestmove
    profiles: [job]
    networks: [cluster]
    restart: "no"
    entrypoint: [bestmove, batch, --scheduler, "tcp://scheduler:8786"]
    working_dir: /data
    volumes: ["${PWD:-.}:/data"]
    healthcheck:
      disable: true

networks:
  cluster:
    internal: true
