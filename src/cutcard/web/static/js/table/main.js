/** @import { Connection, Setup } from "../types.js" */
import { find } from "../dom.js";
import { layFelt } from "../felt/felt.js";
import { Theatre } from "../replay/theatre.js";
import { Api } from "./api.js";
import { Dock } from "./dock.js";
import { Menu } from "./menu.js";
import { News } from "./news.js";
import { Purse } from "./purse.js";
import { Settings } from "./settings.js";
import { Sitting } from "./sitting.js";
import { Tray } from "./tray.js";

/** @type {Setup & Connection} */
const setup = JSON.parse(find("#setup").textContent);
const felt = layFelt(setup);
const { game } = setup;
const { money } = felt;
const api = new Api(setup, (connected) =>
  connected ? felt.notice.withdrawWarning() : felt.notice.warn("Reconnecting…"),
);
const settings = new Settings(find("#settings"));

function followSettings() {
  felt.motion.turbo = settings.isOn("turbo");
  felt.sound.effects = settings.isOn("effects");
  felt.sound.ambient = settings.isOn("ambient");
}

followSettings();
settings.addEventListener("change", followSettings);

const dock = new Dock(new Tray(game.limits.chips, money));
const purse = new Purse(api, money, setup.deposit);
const [menu, news, theatre] = [new Menu(), new News(), new Theatre(felt)];
const table = { setup, api, game, felt, dock, purse, settings, menu, news, theatre };
/** @typedef {typeof table} Table */

await new Sitting(table).begin();
