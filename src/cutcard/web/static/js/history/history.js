// The History sheet.

import { find } from "../shared/dom.js";
import { clearMessages, reloadIfRefused } from "../shared/forms.js";
import * as clock from "./sitting-clock.js";
import * as lossLimit from "./loss-limit.js";
import * as pastRounds from "./past-rounds.js";
import "./reminder.js";

find("#history").addEventListener("show", () => {
  clearMessages("#history");
  Promise.all([clock.refresh(), lossLimit.refresh(), pastRounds.refresh()]).catch(reloadIfRefused);
});
