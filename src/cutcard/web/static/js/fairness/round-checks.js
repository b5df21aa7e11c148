// The player's finished rounds. Opening one checks it.

/** @import { PastRound, PastRounds } from "../types.js" */
import { get } from "../api/api.js";
import { getWhenIdle } from "../api/idle.js";
import { copyOf, find, findAs } from "../shared/dom.js";
import { outcomeOf } from "../shared/money.js";
import { asRefusal, Refusal } from "../shared/request.js";
import { moment } from "../shared/time.js";
import { currency, money } from "../table/table.js";
import { witnessOf } from "./seeds.js";
import { retire, showSeeds } from "./shoe-in-use.js";
import { verdictOf } from "./proof-view.js";
import { verify } from "./verifier.js";

const PAGE_SIZE = 5;
const MARKS = { pass: "Fair", unknown: "Cards match", fail: "Failed" };

const [list, more] = [find("#checked-rounds"), find("#more-to-check")];
let nextPage = "";

more.addEventListener("click", async () => {
  const before = nextPage;
  const rows = await rowsFor(`&before=${before}`);
  if (list.lastElementChild?.id !== `check-${before}`) return; // A second click.
  list.append(...rows);
  rows[0]?.querySelector("summary")?.focus();
});

/** No row is replaced while it is in view, since the player may have opened it. */
export async function listRounds() {
  list.replaceChildren();
  more.hidden = true;
  const rows = await rowsFor("");
  if (!list.hasChildNodes()) list.append(...rows);
  find("#nothing-to-check").hidden = list.hasChildNodes();
}

/** @param {string} query */
async function rowsFor(query) {
  /** @type {PastRounds} */
  const page = await getWhenIdle(`rounds?currency=${currency}&count=${PAGE_SIZE}${query}`);
  nextPage = page.next ?? "";
  more.hidden = !nextPage;
  return page.rounds.map(rowOf);
}

/** @param {PastRound} round */
function rowOf(round) {
  const [row, net] = [copyOf("#round-to-check"), round.returned - round.staked];
  row.id = `check-${round.id}`;
  find(".check-game", row).textContent = round.game_name;
  find(".check-when", row).textContent = moment(round.finished_at);
  const result = find(".check-net", row);
  result.textContent = round.voided ? "Void" : money.signed(net);
  result.dataset.outcome = outcomeOf(net);
  const details = findAs(HTMLDetailsElement, "details", row);
  details.addEventListener("toggle", () => details.open && check(round.id, row));
  return row;
}

/**
 * @param {string} id
 * @param {HTMLElement} row
 */
async function check(id, row) {
  const mark = find(".check-mark", row);
  const found = find(".check-found", row);
  try {
    const proof = await get(`rounds/${id}/proof`);
    const verified = verify({ ...proof, id }, witnessOf(proof));
    const { element, outcome } = verdictOf(proof, verified);
    [mark.dataset.check, mark.textContent] = [outcome, MARKS[outcome]];
    found.replaceChildren(element);
  } catch (error) {
    const isInUse = error instanceof Refusal && error.code === "seed-in-use";
    found.replaceChildren(isInUse ? await notYet(id, row) : copyOf("#cannot-check"));
    if (!isInUse) console.error(error);
  }
  row.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} id
 * @param {HTMLElement} row
 */
async function notYet(id, row) {
  const { table } = await get(`rounds/${id}`);
  return table ? copyOf("#shared-shoe") : offerToRetire(id, row);
}

/**
 * @param {string} id
 * @param {HTMLElement} row
 */
function offerToRetire(id, row) {
  const offer = copyOf("#still-in-use");
  find("button", offer).addEventListener("click", async () => {
    try {
      await retire(id).then(showSeeds);
    } catch (error) {
      const { code, message } = asRefusal(error);
      find("[role=alert]", offer).textContent =
        code === "round-open" ? "A round is open on that shoe. Finish it first." : message;
      return;
    }
    find("summary", row).focus();
    await check(id, row);
  });
  return offer;
}
