// The Fairness sheet: the commitments, the player's own seed, and their rounds to check.

import { find, findAs } from "../shared/dom.js";
import { clearMessages, onSubmit, reloadIfRefused, report } from "../shared/forms.js";
import * as bus from "../table/event-bus.js";
import { setup } from "../table/table.js";
import { listRounds } from "./round-checks.js";
import { chooseSeed, noteCards, ownSeed } from "./seeds.js";
import { isWaitingToRetire, retireAfterRound, showSeeds } from "./shoe-in-use.js";

const FORM = "#seed-form";
const WAITING = "Your seed will start a new shoe once this round is over.";
const SHARED = "It goes with your next bet, into this table's next shoe.";

const input = findAs(HTMLInputElement, "#own-seed");

input.value = ownSeed();
onSubmit(FORM, async ({ seed = "" }) => {
  // What cannot be seen, or cannot be sent, is no part of a seed that a person could type again.
  const text = seed.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();
  const { shoe, next_commitment } = await showSeeds();
  chooseSeed(next_commitment, (input.value = text), Boolean(setup.table));
  if (setup.table) return report(FORM, SHARED);
  if (shoe) await retireAfterRound(shoe.last_round);
  await showSeeds();
  const next = `The next round starts a new shoe with ${text ? "your" : "a random"} seed.`;
  report(FORM, isWaitingToRetire() ? WAITING : next);
});
find(`${FORM} button`).removeAttribute("disabled");

bus.on("shown", noteCards);
find("#fairness").addEventListener("show", () => {
  clearMessages(FORM);
  if (isWaitingToRetire()) report(FORM, WAITING);
  Promise.all([showSeeds(), listRounds()]).catch(reloadIfRefused);
});
