// The game page. It draws and asks; every rule runs on the server.

import { byId } from "../common/dom.js";
import { mountLesson } from "../lessons/game.js";
import { connect } from "./net/connection.js";
import { mountCharts } from "./panels/charts.js";
import { mountControls } from "./panels/controls.js";
import { mountEarlier } from "./panels/earlier.js";
import { mountFiles } from "./panels/files.js";
import { mountGate } from "./panels/gate.js";
import { mountKeys } from "./panels/keys.js";
import { mountModels } from "./panels/models.js";
import { mountPaint } from "./panels/paint.js";
import { mountRace } from "./panels/race.js";
import { mountRewind } from "./panels/rewind.js";
import { mountRound } from "./panels/round.js";
import { mountRules } from "./panels/rules.js";
import { mountSnapshot } from "./panels/snapshot.js";
import { mountBoard } from "./panels/stage.js";
import { mountStory } from "./panels/story.js";
import { mountTools } from "./panels/tools.js";
import { mountTune } from "./panels/tune.js";
import { mountValues } from "./panels/values.js";
import { mountWhy } from "./panels/why.js";

mountControls();
mountModels();
mountKeys();
mountPaint();
mountTools();
mountTune();
mountFiles();
mountSnapshot();
mountEarlier();
mountRace();
mountBoard(byId("board", HTMLCanvasElement), 0);
mountBoard(byId("rival-board", HTMLCanvasElement), 1);
mountRules();
mountStory();
mountValues();
mountGate();
mountCharts();
mountWhy();
mountRewind();
mountRound();
mountLesson();
connect();

// Following the link to this very page would start a new game.
byId("to-game").addEventListener("click", (event) => event.ctrlKey || event.metaKey || event.preventDefault());
