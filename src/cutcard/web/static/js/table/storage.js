// The table still plays where a browser refuses storage; it just forgets more.

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`cutcard:${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    localStorage.setItem(`cutcard:${name}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`Could not keep ${name}`, error);
  }
}
