// The lab's requests. To abort one cancels its work on the server.

/** @import { Progress } from "./types.js" */
import { readSetup } from "../shared/dom.js";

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
 * @param {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} [options]
 * @returns {Promise<any>}
 */
export async function ask(route, body, { signal, onProgress } = {}) {
  try {
    const response = await fetch(`/lab/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-CSRF-Token": setup.csrf },
      body: body && JSON.stringify(body),
      signal,
    });
    if (!response.ok) throw new Refused(await response.json());
    if (response.headers.get("Content-Type") !== "text/event-stream") return await response.json();
    for await (const { progress, problem, answer } of events(response)) {
      if (problem) throw new Refused(problem);
      if (answer) return answer;
      onProgress?.(progress);
    }
  } catch (error) {
    if (error instanceof Refused || signal?.aborted) throw error;
  }
  throw new Refused(UNREACHABLE);
}

/** @param {Response} response */
async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    const whole = (unread + chunk).split("\n\n");
    unread = whole.pop() ?? "";
    for (const event of whole) yield JSON.parse(event.slice("data: ".length));
  }
}
