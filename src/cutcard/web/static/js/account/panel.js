// The forms that name a guest, sign in and out, and look after the password and recovery code.

/** @import { Account, Wallet } from "../types.js" */
/** @import { WithCode } from "./recovery-code.js" */
import * as api from "../api/api.js";
import { getWhenIdle } from "../api/idle.js";
import { find, findAll, findAs } from "../shared/dom.js";
import { clearMessages, onSubmit, orRefresh, reloadIfRefused, report } from "../shared/forms.js";
import { Money } from "../shared/money.js";
import { tellOtherTabs } from "../shared/other-tabs.js";
import { holdCode, showCode } from "./recovery-code.js";

const LIST = new Intl.ListFormat("en");

const unmaskers = findAll(HTMLButtonElement, "#account .unmask");
/** @type {Account | undefined} */
let shown;

onSubmit("#register", async (typed) => {
  await getCode("account", typed);
  tellOtherTabs();
  report("#save-code", "Your account is ready, and your balance is in it.");
});
onSubmit("#sign-in", (typed) => api.send("POST", "sessions", typed).then(changeOfPlayer));
onSubmit("#recover", (typed) => api.send("POST", "recoveries", typed).then(changeOfPlayer));
onSubmit("#sign-out", () => api.send("DELETE", "sessions/current").then(changeOfPlayer));
onSubmit("#change-password", async (typed) => {
  show(await change("PUT", "account/password", typed));
  report("#change-password", "Password changed. Your other devices are signed out.");
});
onSubmit("#renew-code", (typed) => getCode("account/recovery-code", typed));
onSubmit("#save-code", async () => {
  holdCode({});
  showCode(shown);
  find("#account-name").focus();
});
for (const id of ["sign-in", "recover"]) {
  find(`#to-${id}`).addEventListener("click", () => {
    const form = find(`#${id}`);
    form.hidden = false;
    form.scrollIntoView();
    find("input", form).focus();
  });
}
for (const button of unmaskers) {
  button.addEventListener("click", () => unmask(button, button.ariaPressed !== "true"));
}

export function isNamed() {
  return Boolean(shown?.name);
}

export function refresh() {
  const asked = Promise.all([getWhenIdle("account"), getWhenIdle("wallets")]);
  return asked.then((answers) => show(...answers), reloadIfRefused);
}

/**
 * @param {Account} [account] A visitor to the lobby may not be a player yet.
 * @param {Wallet[]} [wallets]
 */
export function show(account, wallets = []) {
  shown = account;
  showCode(account);
  const state = !account ? "visitor" : account.name === null ? "guest" : "named";
  for (const part of findAll(HTMLElement, "#account [data-for]")) {
    part.hidden = !part.dataset.for?.split(" ").includes(state);
  }
  const name = account?.name ?? "Guest";
  for (const place of findAll(HTMLElement, "[data-name-here]")) place.textContent = name;
  findAs(HTMLInputElement, "#own-name").defaultValue = name;
  find("#account-initial").textContent = [...name.toUpperCase()][0] ?? "";
  find("#account-number").textContent = `Player ${account?.player}`;
  const balances = LIST.format(wallets.map(written));
  for (const place of findAll(HTMLElement, "[data-balances]")) place.textContent = balances;
  const leavesMuch = state === "guest" && !account?.fresh;
  find("#left-behind").hidden = !leavesMuch;
  const signIn = find("#sign-in .button");
  signIn.textContent = leavesMuch ? "Leave it and sign in" : "Sign in";
  signIn.classList.toggle("primary", state === "visitor");
}

/** Leaves no password on a page that someone else may walk up to. */
export function clear() {
  for (const button of unmaskers) unmask(button, false);
  for (const form of findAll(HTMLFormElement, "#account form")) form.reset();
  clearMessages("#account");
  find("#recover").hidden = true;
}

/**
 * All that the page shows belongs to the player who has just left.
 *
 * @param {WithCode} answer It has a code after a recovery, to be shown on the next page.
 */
export function changeOfPlayer(answer) {
  holdCode(answer);
  tellOtherTabs();
  location.reload();
}

/** For a page that was drawn for nobody. Another tab may have signed in since. */
export async function reloadIfSignedIn() {
  if ((await api.exchange("GET", "account")).status === 200) location.reload();
}

/**
 * @param {string} route
 * @param {object} typed
 */
async function getCode(route, typed) {
  const account = await change("POST", route, typed);
  holdCode(account);
  show(account);
  find("#save-code-title").focus();
}

/**
 * @param {api.Method} method
 * @param {string} route
 * @param {object} typed
 */
async function change(method, route, typed) {
  const wasGuest = !isNamed();
  const sent = api.send(method, route, typed, shown?.stamp);
  const account = await orRefresh(sent, async ({ message }) => {
    await refresh();
    if (wasGuest) report("#sign-out", message, "loss"); // Its own form has gone.
  });
  clear();
  return account;
}

/** @param {Wallet} wallet */
function written({ currency, decimals, balance }) {
  return new Money({ code: currency, decimals }).withCode(balance);
}

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} isShown
 */
function unmask(button, isShown) {
  button.ariaPressed = String(isShown);
  const input = findAs(HTMLInputElement, `#${button.getAttribute("aria-controls")}`);
  input.type = isShown ? "text" : "password";
}
