# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim-trixie

# pg_dump, pg_restore and psql, for the backup and restore commands.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system boyoboink \
    && install -d -o boyoboink /data

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir -c /source/requirements.lock "/source[postgres]"

USER boyoboink
ENV DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["boyoboink"]
CMD ["serve", "--host", "0.0.0.0"]
