FROM python:3.12-slim

COPY pyproject.toml README.md /src/
COPY server /src/server
COPY static /src/static
RUN pip install --no-cache-dir /src && useradd --create-home --uid 1000 mob

USER 1000
ENV HOME=/home/mob
RUN python -c "from mixture_of_bandits.web.warmup import Warmup; w = Warmup(); w.run(); raise SystemExit(w.failure)"
EXPOSE 5175
# The server writes down its address, so the check follows --host and --port. /dev/shm stays writable under --read-only.
HEALTHCHECK CMD ["python", "-c", "from urllib.request import ProxyHandler, build_opener; build_opener(ProxyHandler({})).open(open('/dev/shm/mob-url').read() + 'healthz', timeout=5)"]
ENTRYPOINT ["mob", "serve", "--host", "0.0.0.0", "--url-file", "/dev/shm/mob-url"]
