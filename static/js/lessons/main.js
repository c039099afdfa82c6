// The page that lists the lessons.

import { linkToOwnGame } from "../common/storage.js";

linkToOwnGame();
