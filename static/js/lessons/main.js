// The page that lists the lessons and the challenges.

import { mountChallenges } from "../challenges/cards.js";
import { linkToOwnGame } from "../common/storage.js";
import { mountCards } from "./cards.js";

linkToOwnGame();
mountCards();
mountChallenges();
