"""What can stand between a page and its server, on loopback."""

import contextlib
import queue
import shutil
import socket
import subprocess
import threading
import time

from tests.servers import eventually
from tests.tools import missing


class BadNetwork:
    """Relays TCP to a port after a delay, or in bunches. It can swallow the traffic, and cut every connection."""

    def __init__(self, port, delay=0.0):
        self._port, self._delay, self._sockets, self.swallowing = port, delay, [], False
        self.bunch_seconds = 1e-9
        self.relayed = 0  # bytes, both ways
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self._spawn(self._accept)

    def _spawn(self, work, *arguments):
        def quietly():
            with contextlib.suppress(OSError):
                work(*arguments)

        threading.Thread(target=quietly, daemon=True).start()

    def _accept(self):
        while True:
            near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
            self._sockets += [near, far]
            for source, sink in ((near, far), (far, near)):
                in_flight = queue.SimpleQueue()
                self._spawn(self._read, source, in_flight)
                self._spawn(self._write, sink, in_flight)

    def _read(self, source, in_flight):
        while data := source.recv(65536):
            self.relayed += len(data)
            if not self.swallowing:
                now = time.monotonic()
                in_flight.put((now + self._delay + -now % self.bunch_seconds, data))
        in_flight.put((0, b""))

    def _write(self, sink, in_flight):
        while (packet := in_flight.get())[1]:
            time.sleep(max(0, packet[0] - time.monotonic()))
            sink.sendall(packet[1])
        sink.shutdown(socket.SHUT_WR)

    def cut(self):
        while self._sockets:
            with contextlib.suppress(OSError), self._sockets.pop() as connection:
                connection.shutdown(socket.SHUT_RDWR)
        self.swallowing = False

    def close(self):
        self._listener.close()
        self.cut()


NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy;
  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  upstream mob {{ {servers} }}
  server {{
    listen 127.0.0.1:{port};
    root .;
    location /dig {{
      rewrite ^/dig/?(.*) /$1 break;  # As JupyterHub does, it adds no missing slash.
      proxy_pass http://mob;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
      proxy_read_timeout {idle_seconds}s;
    }}
  }}
}}
"""


@contextlib.contextmanager
def nginx(folder, replicas, idle_seconds):
    """Yields the URL of the replicas, under a sub-path. Other paths are the files in `folder`."""
    program = shutil.which("nginx") or missing("nginx is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    servers = "".join(f"server 127.0.0.1:{replica.port};" for replica in replicas)
    (folder / "nginx.conf").write_text(NGINX.format(servers=servers, port=port, idle_seconds=idle_seconds))
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
    try:
        eventually((folder / "nginx.pid").exists)
        yield f"http://127.0.0.1:{port}/dig/"
    finally:
        process.kill()
        process.wait()
