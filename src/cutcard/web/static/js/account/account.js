/** @import { Api } from "../table/api.js" */
/** @import { Lull } from "../table/lull.js" */
/** @import { Account, Wallet } from "../types.js" */
import { find, findAll, findAs } from "../dom.js";
import { Money } from "../money.js";
import { tellOtherTabs } from "../table/tabs.js";
import { clearMessages, onSubmit, reloadIfRefused, report } from "./forms.js";

const LIST = new Intl.ListFormat("en");

/** The forms that name a guest, sign in and out, and change a password: at a table or in the lobby. */
export class AccountPanel {
  #root;
  #api;

  /**
   * @param {HTMLElement} root
   * @param {Api} api
   */
  constructor(root, api) {
    this.#root = root;
    this.#api = api;
    onSubmit(this.#form("register"), (typed) => this.#register(typed));
    onSubmit(this.#form("sign-in"), (typed) => this.#changePlayer("POST", "sessions", typed));
    onSubmit(this.#form("sign-out"), () => this.#changePlayer("DELETE", "sessions/current"));
    onSubmit(this.#form("change-password"), (typed) => this.#changePassword(typed));
    find("#to-sign-in").addEventListener("click", () => {
      this.#form("sign-in").scrollIntoView();
      find("#known-name").focus();
    });
    for (const button of findAll(HTMLButtonElement, ".unmask", root)) {
      button.addEventListener("click", () => unmask(button, button.ariaPressed !== "true"));
    }
  }

  /** @param {Lull} [lull] At a table, where a balance must wait for the cards. */
  refresh(lull) {
    const ask = () => Promise.all([this.#api.get("account"), this.#api.get("wallets")]);
    return (lull?.ask(ask) ?? ask()).then((answers) => this.show(...answers), reloadIfRefused);
  }

  /**
   * @param {Account} [account] A visitor to the lobby may not be a player yet.
   * @param {Wallet[]} [wallets]
   */
  show(account, wallets = []) {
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
  }

  /** @param {object} typed */
  async #register(typed) {
    const account = await this.#api.send("POST", "account", typed);
    this.clear();
    this.show(account);
    find("#account-name").focus();
    report(this.#form("sign-out"), "Your account is ready, and your balance is in it.");
  }

  /** @param {object} typed */
  async #changePassword(typed) {
    await this.#api.send("PUT", "account/password", typed);
    this.clear();
    report(this.#form("change-password"), "Password changed. Your other devices are signed out.");
  }

  /**
   * All that the page shows belongs to the player who has just left.
   *
   * @param {"POST" | "DELETE"} method
   * @param {string} route
   * @param {object} [typed]
   */
  async #changePlayer(method, route, typed) {
    await this.#api.send(method, route, typed);
    tellOtherTabs();
    location.reload();
  }

  /** @param {string} id */
  #form(id) {
    return findAs(HTMLFormElement, `#${id}`, this.#root);
  }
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
