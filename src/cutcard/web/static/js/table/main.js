// The table page. Each feature wires itself to the page when it is imported.

import "./bar.js";
import "../play/keys.js";
import "../coach/coach.js";
import "../help/help.js";
import "../history/history.js";
import "../account/account.js";
import "../fairness/fairness.js";
import "../play/controller.js";
