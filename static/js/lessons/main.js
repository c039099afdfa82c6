// The page that lists the lessons.

import { linkToOwnGame } from "../common/storage.js";
import { mountCards } from "./cards.js";

linkToOwnGame();
mountCards();
