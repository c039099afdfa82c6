// The board on show, or both in a race, as a picture.

import { all, byId } from "../../common/dom.js";
import { fixed } from "../../common/format.js";
import { downloadPicture } from "../../common/picture.js";
import { pictureOf } from "../board/board.js";
import { isRace, nameOf, shownFrame } from "../shown.js";
import { state } from "../store.js";
import { sceneOf } from "./stage.js";

const PIXELS = 1200;

function downloadBoards() {
  const frame = shownFrame();
  if (!frame) return;
  const seats = [...state.seats.keys()].filter((seat) => !shownFrame(seat)?.unrecorded);
  const figures = seats.map((seat) => {
    const { gold_dug, gold_total, score } = shownFrame(seat) ?? frame;
    const label = `${isRace() ? `${nameOf(seat)}: ` : ""}gold ${gold_dug}/${gold_total}, score ${fixed(score)}`;
    return { image: pictureOf({ ...sceneOf(seat), aimed: null }, byId("board"), PIXELS), label };
  });
  const caption = `Episode ${frame.episode}, tick ${frame.tick} · ${frame.world} world · seed ${state.settings?.seed}`;
  downloadPicture(seats.map(nameOf).join(" against "), caption, figures);
}

export function mountSnapshot() {
  for (const button of all("[data-snapshot]")) button.addEventListener("click", downloadBoards);
}
