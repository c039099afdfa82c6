// The bandit lab. The maths runs on the server.

import { linkToOwnGame } from "../common/storage.js";
import { mountLesson } from "../lessons/lab.js";
import { mountExplorer } from "./posterior.js";
import { refuseUnknownParameters } from "./settings.js";
import { mountSlots } from "./slots.js";
import { mountStrategies } from "./strategies.js";

linkToOwnGame();
refuseUnknownParameters();
mountSlots();
mountExplorer();
mountStrategies();
mountLesson();
