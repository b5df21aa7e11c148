/** @import { Api } from "../api/api.js" */
/** @import { Idle } from "../table/idle.js" */
/** @import { Account, Wallet } from "../types.js" */
/** @import { WithCode } from "./recovery-code.js" */
import { find, findAll, findAs } from "../shared/dom.js";
import { clearMessages, onSubmit, orRefresh, reloadIfRefused, report } from "../shared/forms.js";
import { Money } from "../shared/money.js";
import { tellOtherTabs } from "../shared/other-tabs.js";
import { holdCode, showCode } from "./recovery-code.js";

const LIST = new Intl.ListFormat("en");

/** The forms that name a guest, sign in and out, and look after the password and recovery code. */
export class AccountPanel {
  #root;
  #api;
  #idle;
  /** @type {Account | undefined} */
  #shown;

  /**
   * @param {HTMLElement} root
   * @param {Api} api
   * @param {Idle} [idle] At a table, where a balance must wait for the cards.
   */
  constructor(root, api, idle) {
    this.#root = root;
    this.#api = api;
    this.#idle = idle;
    onSubmit(this.#form("register"), (typed) => this.#register(typed));
    onSubmit(this.#form("sign-in"), (typed) =>
      api.send("POST", "sessions", typed).then(changeOfPlayer),
    );
    onSubmit(this.#form("recover"), (typed) =>
      api.send("POST", "recoveries", typed).then(changeOfPlayer),
    );
    onSubmit(this.#form("sign-out"), () =>
      api.send("DELETE", "sessions/current").then(changeOfPlayer),
    );
    onSubmit(this.#form("change-password"), (typed) => this.#changePassword(typed));
    onSubmit(this.#form("renew-code"), (typed) => this.#getCode("account/recovery-code", typed));
    onSubmit(this.#form("save-code"), async () => {
      holdCode({});
      showCode(this.#shown);
      find("#account-name").focus();
    });
    find("#to-sign-in").addEventListener("click", () => this.#goTo("sign-in"));
    find("#to-recover").addEventListener("click", () => this.#goTo("recover"));
    for (const button of findAll(HTMLButtonElement, ".unmask", root)) {
      button.addEventListener("click", () => unmask(button, button.ariaPressed !== "true"));
    }
  }

  get isNamed() {
    return Boolean(this.#shown?.name);
  }

  refresh() {
    const ask = () => Promise.all([this.#api.get("account"), this.#api.get("wallets")]);
    return (this.#idle?.ask(ask) ?? ask()).then(
      (answers) => this.show(...answers),
      reloadIfRefused,
    );
  }

  /**
   * @param {Account} [account] A visitor to the lobby may not be a player yet.
   * @param {Wallet[]} [wallets]
   */
  show(account, wallets = []) {
    this.#shown = account;
    showCode(account);
    const state = !account ? "visitor" : account.name === null ? "guest" : "named";
    for (const part of findAll(HTMLElement, "[data-for]", this.#root)) {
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
    const signIn = find(".button", this.#form("sign-in"));
    signIn.textContent = leavesMuch ? "Leave it and sign in" : "Sign in";
    signIn.classList.toggle("primary", state === "visitor");
  }

  /** Leaves no password on a page that someone else may walk up to. */
  clear() {
    for (const button of findAll(HTMLButtonElement, ".unmask", this.#root)) unmask(button, false);
    for (const form of findAll(HTMLFormElement, "form", this.#root)) {
      form.reset();
      clearMessages(form);
    }
    this.#form("recover").hidden = true;
  }

  /** @param {object} typed */
  async #register(typed) {
    await this.#getCode("account", typed);
    tellOtherTabs();
    report(this.#form("save-code"), "Your account is ready, and your balance is in it.");
  }

  /**
   * @param {string} route
   * @param {object} typed
   */
  async #getCode(route, typed) {
    const account = await this.#change("POST", route, typed);
    holdCode(account);
    this.show(account);
    find("#save-code-title").focus();
  }

  /** @param {object} typed */
  async #changePassword(typed) {
    this.show(await this.#change("PUT", "account/password", typed));
    report(this.#form("change-password"), "Password changed. Your other devices are signed out.");
  }

  /**
   * @param {"POST" | "PUT"} method
   * @param {string} route
   * @param {object} typed
   */
  async #change(method, route, typed) {
    const wasGuest = !this.isNamed;
    const sent = this.#api.send(method, route, typed, this.#shown?.stamp);
    const account = await orRefresh(sent, async ({ message }) => {
      await this.refresh();
      if (wasGuest) report(this.#form("sign-out"), message, "loss"); // Its own form has gone.
    });
    this.clear();
    return account;
  }

  /** @param {string} id */
  #goTo(id) {
    const form = this.#form(id);
    form.hidden = false;
    form.scrollIntoView();
    find("input", form).focus();
  }

  /** @param {string} id */
  #form(id) {
    return findAs(HTMLFormElement, `#${id}`, this.#root);
  }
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

/** @param {Api} api Of a page that was drawn for nobody. Another tab may have signed in since. */
export async function reloadIfSignedIn(api) {
  const { status } = await api.exchange("GET", "account");
  if (status === 200) location.reload();
}

/** @param {Wallet} wallet */
function written({ currency, decimals, balance }) {
  return new Money({ code: currency, decimals }).withCode(balance);
}

/**
 * @param {HTMLButtonElement} button
 * @param {boolean} shown
 */
function unmask(button, shown) {
  button.ariaPressed = String(shown);
  const input = findAs(HTMLInputElement, `#${button.getAttribute("aria-controls")}`);
  input.type = shown ? "text" : "password";
}
