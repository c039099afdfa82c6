// The tabs of the left card. On a narrow screen the learning and the models are behind tabs too.

import { all, byId } from "../../common/dom.js";
import { onTab, showTab } from "../../common/tabs.js";
import { dispatch, state, watch } from "../store.js";

const strip = byId("tool-tabs");
const narrow = matchMedia("(width < 1000px)");

function showTools() {
  for (const tab of all(".only-narrow", strip)) tab.hidden = !narrow.matches;
  const panels = all("[role=tab]:not([hidden])", strip).map((tab) => tab.getAttribute("aria-controls") ?? "");
  showTab(strip, panels.find((panel) => panel === state.tool) ?? panels[0]);
  for (const tab of all("[hidden]", strip)) byId(tab.getAttribute("aria-controls") ?? "").hidden = false;
}

export function mountTools() {
  onTab(strip, (tool) => {
    dispatch("toolChosen", tool);
    // After the panel is drawn: the answer to a tap must appear in view.
    if (narrow.matches) requestAnimationFrame(() => strip.scrollIntoView({ block: "start" }));
  });
  narrow.addEventListener("change", showTools);
  watch(() => [state.tool], showTools);
}
