// Asking the server. Every failure becomes an Error whose message can be shown as it is.

const UNREACHABLE = "The server cannot be reached. Check that it is running, then try again.";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof TypeError ? UNREACHABLE : /** @type {Error} */ (error).message);

/** @param {string} path @param {object | Blob} [body] @param {AbortSignal} [signal] */
async function request(path, body, signal) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const sent = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`api/${path}`, { ...sent, signal });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw new Error(refusal?.error ?? `The server answered ${response.status} ${response.statusText}.`);
}

/** @param {string} path @param {object | Blob} [body] @returns {Promise<any>} */
export const ask = async (path, body) => (await request(path, body)).json();

/** Requests of which only the newest matters. Starting one cancels the last, so no stale answer arrives. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * Calls `onReport` with each report in the answer, and `onWait` with words for a job's place in the server's queue,
   * which are empty once it runs. No callback runs after a cancel.
   * @param {string} path @param {object} body
   * @param {(report: any) => void} onReport @param {(message: string) => void} onProblem
   * @param {(words: string) => void} [onWait]
   */
  async start(path, body, onReport, onProblem, onWait) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      const response = await request(path, body, signal);
      const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let ended = false; !ended; ) {
        const { value, done } = await reader.read();
        ended = done;
        const lines = (unread + (value ?? "\n")).split("\n");
        unread = lines.pop() ?? "";
        for (const line of lines) {
          if (!line || signal.aborted) continue;
          const update = JSON.parse(line);
          if (update.error) throw new Error(update.error);
          if ("place" in update) onWait?.(update.place ? `Waiting: number ${update.place} in the server's queue.` : "");
          else onReport(update);
        }
      }
    } catch (error) {
      if (!signal.aborted) onProblem(messageOf(error));
    }
  }
}
