FROM python:3.11.9-slim-bookworm

# For a smaller image without CUDA, pass PyTorch's CPU index here.
ARG PIP_EXTRA_INDEX_URL
ARG EXTRAS=api

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY harmtrack harmtrack
COPY tasks tasks
COPY schemas schemas
RUN pip install --no-cache-dir --constraint constraints.txt ".[${EXTRAS}]" \
    && harmtrack tasks install \
    && useradd --create-home --uid 1000 harmtrack \
    && install -d -o harmtrack -g harmtrack /data /data/mlruns /home/harmtrack/.cache

USER 1000
WORKDIR /data
# The store, and the downloaded models and data.
VOLUME ["/data/mlruns", "/home/harmtrack/.cache"]

ENTRYPOINT ["harmtrack"]
CMD ["--help"]
