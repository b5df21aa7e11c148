/** @import { Setup } from "../types.js" */
import { find } from "../dom.js";
import { Felt } from "../felt/felt.js";
import { Sound } from "../felt/sound.js";
import { Money } from "../money.js";
import { Api } from "./api.js";
import { Dock } from "./dock.js";
import { setUpMenu } from "./menu.js";
import { Purse } from "./purse.js";
import { Settings } from "./settings.js";
import { Sitting } from "./sitting.js";

/** @type {Setup} */
const setup = JSON.parse(find("#setup").textContent);
const { game } = setup;
document.body.style.setProperty("--felt", setup.felt);

const money = new Money(setup.currency);
const felt = new Felt(find("#felt"), game, money, new Sound());
const api = new Api((connected) =>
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
setUpMenu();

const dock = new Dock(game.limits.chips, money);
const purse = new Purse(api, money, setup.deposit);
await new Sitting({ api, game, felt, dock, purse, settings }).begin();
