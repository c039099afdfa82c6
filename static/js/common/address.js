// The address bar follows a page's settings.

/** This page's URL parameters, in lower case. */
export const addressParameters = () =>
  new URLSearchParams([...new URLSearchParams(location.search)].map((pair) => pair.map((text) => text.toLowerCase())));

let timer = 0;

/**
 * Waits for a pause, because browsers refuse a flood of address changes.
 * @param {URLSearchParams} parameters @param {() => void} [onShown]
 */
export function showInAddress(parameters, onShown) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    history.replaceState(null, "", `?${parameters}`.replaceAll("%2C", ",").replaceAll("%3A", ":"));
    onShown?.();
  }, 80);
}
