/** @import { OnProgress } from "../shared/progress.js" */
import { readSetup } from "../shared/dom.js";
import { request } from "../shared/request.js";

/** @type {{ csrf: string, first_game: string, most_file_bytes: number }} */
export const setup = readSetup();

/**
 * @param {string} route Under /lab.
 * @param {object} [body] None makes it a GET.
 * @param {{ signal?: AbortSignal, onProgress?: OnProgress }} [options] An abort stops the work too.
 */
export function ask(route, body, options) {
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": setup.csrf };
  const sent = body && { method: "POST", body: JSON.stringify(body) };
  return request(`/lab/${route}`, { headers, ...sent, ...options });
}
