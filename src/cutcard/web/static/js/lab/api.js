// The lab's requests. To abort one cancels its work on the server.

/** @import { OnProgress } from "../shared/progress.js" */
import { readSetup } from "../shared/dom.js";
import { EVENTS, outcomeOf } from "../shared/progress.js";

/** @type {{ csrf: string, first_game: string, most_file_bytes: number }} */
export const setup = readSetup();

export class Refused extends Error {
  /** @param {{ code: string, detail: string }} problem */
  constructor({ code, detail }) {
    super(detail);
    /** Whether the same request may well succeed a moment later. */
    this.isPassing = ["unreachable", "unavailable", "lab-busy", "too-many-requests"].includes(code);
    /** Whether it may succeed once the page is loaded again. */
    this.needsSignIn = ["not-signed-in", "bad-csrf-token"].includes(code);
  }
}

const UNREACHABLE = { code: "unreachable", detail: "The server cannot be reached just now." };

/**
 * @param {string} route Under /lab.
 * @param {object} [body] None makes it a GET.
 * @param {{ signal?: AbortSignal, onProgress?: OnProgress }} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, body, { signal, onProgress } = {}) {
  try {
    const response = await fetch(`/lab/${route}`, {
      method: body ? "POST" : "GET",
      headers: {
        "Content-Type": "application/json",
        "X-CSRF-Token": setup.csrf,
        ...(onProgress && { Accept: EVENTS }),
      },
      body: body && JSON.stringify(body),
      signal,
    });
    const { answer, problem } = await outcomeOf(response, onProgress);
    if (problem) throw new Refused(problem);
    return answer;
  } catch (error) {
    if (error instanceof Refused || signal?.aborted) throw error;
    throw new Refused(UNREACHABLE);
  }
}
