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
const SPOKEN = { pass: "Passed: ", unknown: "Not checked: ", fail: "Failed: " };

/**
 * What the browser found, with the cards that it worked out.
 *
 * @param {Proof} proof
 * @param {ReturnType<typeof verify>} verified
 * @param {string} address Of the proof, to download.
 */
export function verdictOf(proof, { checks, shoe, cardsBefore, cards, reveal }, address) {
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
  Object.assign(findAs(HTMLAnchorElement, "a", element), { href: address, download });
  find("code", element).textContent = `cutcard verify ${download}`;
  return { element, outcome };
}

/** @param {Check} check */
function lineOf({ outcome, text }) {
  const spoken = make("span", { className: "visually-hidden" }, SPOKEN[outcome]);
  return make("li", { dataset: { check: outcome } }, spoken, text);
}
