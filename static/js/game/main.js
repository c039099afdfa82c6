// The game page. It draws and asks; every rule runs on the server.

import { byId } from "../common/dom.js";
import { mountBars } from "./bars.js";
import { mountBoard } from "./board/canvas.js";
import { mountPainter } from "./board/painter.js";
import { connect } from "./connection.js";
import { mountControls } from "./controls.js";
import { mountCurve } from "./curve.js";
import { mountFiles } from "./files.js";
import { mountGate } from "./gate-panel.js";
import { mountKeys } from "./keys.js";
import { mountRewind } from "./rewind.js";
import { mountRound } from "./round.js";
import { mountStory } from "./story.js";
import { mountWhy } from "./why.js";

mountControls();
mountKeys();
mountPainter();
mountFiles();
mountBoard();
mountStory();
mountBars();
mountGate();
mountCurve();
mountWhy();
mountRewind();
mountRound();
connect();

// Following the link to this very page would start a new game.
byId("to-game").addEventListener("click", (event) => event.ctrlKey || event.metaKey || event.preventDefault());
