// The table still plays where a browser refuses storage; it just forgets more.

/** @typedef {"browser" | "tab"} Scope */

/** @param {Scope} scope */
function storageOf(scope) {
  return scope === "tab" ? sessionStorage : localStorage;
}

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @param {Scope} [scope]
 * @returns {Value}
 */
export function recall(name, fallback, scope = "browser") {
  try {
    return JSON.parse(storageOf(scope).getItem(`cutcard:${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Scope} [scope]
 */
export function keep(name, value, scope = "browser") {
  try {
    storageOf(scope).setItem(`cutcard:${name}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`Could not keep ${name}`, error);
  }
}
