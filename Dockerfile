FROM python:3.12-slim

COPY pyproject.toml README.md /src/
COPY server /src/server
COPY static /src/static
RUN pip install --no-cache-dir /src && useradd --create-home --uid 1000 mob

USER 1000
ENV HOME=/home/mob
EXPOSE 5175
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:5175/healthz', timeout=5)"]
ENTRYPOINT ["mob", "serve", "--host", "0.0.0.0"]
