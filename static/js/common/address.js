// The address bar follows a page's settings.

/** This page's URL parameters, in lower case. */
export const addressParameters = () =>
  new URLSearchParams([...new URLSearchParams(location.search)].map((pair) => pair.map((text) => text.toLowerCase())));

/** Short enough to read out of an address. */
export const randomSeed = () => Math.floor(Math.random() * 100_000);

let timer = 0;

/**
 * Waits for a pause, because browsers refuse a flood of address changes. A lesson under way stays in the address.
 * @param {URLSearchParams} parameters @param {() => void} [onShown]
 */
export function showInAddress(parameters, onShown) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const lesson = addressParameters()
      .getAll("lesson")
      .map((id) => ["lesson", id]);
    const shown = new URLSearchParams([...[...parameters].filter(([name]) => name !== "lesson"), ...lesson]);
    history.replaceState(null, "", `?${shown}`.replaceAll("%2C", ",").replaceAll("%3A", ":"));
    onShown?.();
  }, 80);
}
