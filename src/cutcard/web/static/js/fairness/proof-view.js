/** @import { Check, Proof, verify } from "./verifier.js" */
import { cardFace } from "../art/card.js";
import { copyOf, find, findAs, make } from "../shared/dom.js";

const HEADLINES = {
  fail: "This round does not check out. Keep its proof.",
  unknown: "The cards follow from the seeds.",
  pass: "This round was dealt fairly.",
};
/** @type {Check["outcome"][]} */
const WORST_FIRST = ["fail", "unknown", "pass"];
const JSON_FILE = { type: "application/json" };
const SPOKEN = { pass: "Passed: ", unknown: "Not checked: ", fail: "Failed: " };

/**
 * What the browser found, with the cards that it worked out.
 *
 * @param {Proof} proof
 * @param {ReturnType<typeof verify>} verified
 */
export function verdictOf(proof, { checks, shoe, cardsBefore, cards, reveal }) {
  const outcome = WORST_FIRST.find((each) => checks.some((c) => c.outcome === each)) ?? "fail";
  const element = copyOf("#verdict");
  element.dataset.check = outcome;
  find(".headline", element).textContent = HEADLINES[outcome];
  find(".checks", element).append(...checks.map(lineOf));
  find(".derived-cards dd", element).append(...cards.map((card) => cardFace(card)));
  find(".derived-reveal", element).hidden = !reveal.length;
  find(".derived-reveal dd", element).append(
    ...reveal.map(({ card, times }) => make("b", {}, cardFace(card), `×${times}`)),
  );
  find(".their-commitment", element).textContent = proof.commitment;
  find(".their-seed", element).textContent = proof.server_seed;
  find(".your-seed", element).textContent = proof.client_seed || "None";
  if (proof.client_seed.includes("\n"))
    find(".whose-seed", element).textContent = "The players' seeds";
  const end = cardsBefore + cards.length;
  find(".whole-shoe", element).append(
    `${shoe.slice(0, cardsBefore).join(" ")} `,
    make("mark", {}, shoe.slice(cardsBefore, end).join(" ")),
    ` ${shoe.slice(end).join(" ")}`,
  );
  const download = `cutcard-proof-${proof.id.slice(-8)}.json`;
  // Not a link to the house, which would not carry the token of a site's player.
  const href = URL.createObjectURL(new Blob([asFile(proof)], JSON_FILE));
  Object.assign(findAs(HTMLAnchorElement, "a", element), { href, download });
  find("code", element).textContent = `cutcard verify ${download}`;
  return { element, outcome };
}

/** @param {Proof} proof In ASCII, so that no editor's choice of encoding can change a seed. */
function asFile(proof) {
  /** @param {string} unit */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(proof, null, 2).replace(/[^\n -~]/g, escaped)}\n`;
}

/** @param {Check} check */
function lineOf({ outcome, text }) {
  const spoken = make("span", { className: "visually-hidden" }, SPOKEN[outcome]);
  return make("li", { dataset: { check: outcome } }, spoken, text);
}
