/** @import { Connection, Setup } from "../types.js" */
import { setUpCoach } from "../coach/coach.js";
import { setUpAccount } from "../account/sheet.js";
import { find } from "../dom.js";
import { setUpFairness } from "../fairness/sheet.js";
import { layFelt } from "../felt/felt.js";
import { setUpHelp } from "../help/help.js";
import { setUpHistory } from "../history/sheet.js";
import { Theatre } from "../replay/theatre.js";
import { Api } from "./api.js";
import { fitBar } from "./bar.js";
import { Dock } from "./dock.js";
import { setUpKeys } from "./keys.js";
import { Lull } from "./lull.js";
import { Menu } from "./menu.js";
import { News } from "./news.js";
import { Orders } from "./orders.js";
import { followPreferences } from "./preferences.js";
import { setUpPrompts } from "./prompts.js";
import { Purse } from "./purse.js";
import { Settings } from "./settings.js";
import { Sitting } from "./sitting.js";
import { Tray } from "./tray.js";

/** @type {Setup & Connection} */
const setup = JSON.parse(find("#setup").textContent);
const felt = layFelt(setup);
const { game } = setup;
const { money } = felt;
const api = new Api(setup, find("#connection"));
const orders = new Orders(api, setup);
const settings = new Settings(find("#settings"));
const dock = new Dock(new Tray(game.limits.chips, money));
const purse = new Purse(api, orders, money, setup.deposit);
const [menu, news, theatre] = [new Menu(), new News(), new Theatre(felt)];
const lull = new Lull(find("#dock"));
const table = { setup, api, orders, game, felt, dock, purse, settings, menu, news, theatre, lull };
/** @typedef {typeof table} Table */

fitBar();
followPreferences(table);
setUpKeys(table);
setUpPrompts(table);
setUpCoach(table);
setUpHelp(table);
setUpHistory(table);
setUpAccount(table);
setUpFairness(table);
await new Sitting(table).begin();
