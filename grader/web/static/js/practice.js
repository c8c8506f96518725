// A practice item, whose typing is saved as a quiz's is.

import "./item.js";
import { recover, saveNow } from "./drafts.js";

if (recover()) saveNow();
