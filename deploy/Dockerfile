# From the repository's root: docker build -f deploy/Dockerfile -t bestmove:0.2.0 .
# The same image runs the service, and Dask's scheduler and workers.

FROM python:3.11-slim-bookworm AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends g++ \
    && rm -rf /var/lib/apt/lists/*
RUN python -m pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/bestmove UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies get a layer of their own, which outlasts changes to the code.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra cluster --extra numba --extra parquet --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra cluster --extra numba --extra parquet --no-editable

FROM python:3.11-slim-bookworm
COPY --from=build /opt/bestmove /opt/bestmove
ENV PATH=/opt/bestmove/bin:$PATH BESTMOVE_HOST=0.0.0.0 BESTMOVE_PORT=8000 HOME=/tmp PYTHONPATH=/games
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=120s \
    CMD ["python", "-c", "import http.client, os; probe = http.client.HTTPConnection('127.0.0.1', int(os.environ['BESTMOVE_PORT'])); probe.request('GET', '/healthz'); raise SystemExit(probe.getresponse().status != 200)"]
CMD ["bestmove", "serve"]
