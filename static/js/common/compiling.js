// A page that is served during a first launch says so in its header, until the engine is ready.

import { byId } from "./dom.js";

const timer = setInterval(async () => {
  const health = await fetch("healthz").then(
    (response) => response.json(),
    () => ({}),
  );
  if (!health.compiled && !health.error) return;
  clearInterval(timer);
  byId("compiling").textContent = health.error ?? "";
}, 1000);
