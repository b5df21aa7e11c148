/** @import { Connection, Setup } from "../types.js" */
import { setUpAccount } from "../account/account.js";
import { Api } from "../api/api.js";
import { Commands } from "../api/commands.js";
import { setUpCoach } from "../coach/coach.js";
import { setUpFairness } from "../fairness/fairness.js";
import { layFelt } from "../felt/felt.js";
import { setUpHelp } from "../help/help.js";
import { setUpHistory } from "../history/history.js";
import { Controller } from "../play/controller.js";
import { Dock } from "../play/dock.js";
import { setUpKeys } from "../play/keys.js";
import { Tray } from "../play/tray.js";
import { WalletView } from "../play/wallet.js";
import { ReplayOverlay } from "../replay/overlay.js";
import { find } from "../shared/dom.js";
import { fitBar } from "./bar.js";
import { EventBus } from "./event-bus.js";
import { Idle } from "./idle.js";
import { Menu } from "./menu.js";
import { followPreferences } from "./preferences.js";
import { setUpPrompts } from "./prompts.js";
import { Settings } from "./settings.js";

/** @type {Setup & Connection} */
const setup = JSON.parse(find("#setup").textContent);
const felt = layFelt(setup);
const { game } = setup;
const { money } = felt;
const api = new Api(setup, find("#connection"));
const commands = new Commands(api, setup);
const settings = new Settings(find("#settings"));
const dock = new Dock(new Tray(game.limits.chips, money));
const wallet = new WalletView(api, commands, money, setup.deposit);
const [menu, bus, overlay] = [new Menu(), new EventBus(), new ReplayOverlay(felt)];
const idle = new Idle(find("#dock"));
const table = {
  setup,
  api,
  commands,
  game,
  felt,
  dock,
  wallet,
  settings,
  menu,
  bus,
  overlay,
  idle,
};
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
await new Controller(table).begin();
