// One try at a request whose answer is JSON, or else a stream of progress that ends with it.

/** @import { OnProgress } from "./progress.js" */

/**
 * @typedef {object} Problem
 * @property {number} status
 * @property {string} code
 * @property {string} detail
 * @property {number} [needed] The balance that a refused bet takes.
 * @property {number} [missing]
 * @property {Record<string, string>} [fields]
 */

const EVENTS = "text/event-stream";
const UNREACHABLE = {
  status: 503,
  code: "unreachable",
  detail: "The server cannot be reached just now.",
};

/** The house said no, and nothing has changed. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor({ status, code, detail, needed, missing, fields }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.needed = needed ?? 0;
    this.missing = missing;
    this.fields = fields ?? {};
    /** Whether the same request may well succeed a moment later. */
    this.isPassing = ["unreachable", "unavailable", "lab-busy", "too-many-requests"].includes(code);
  }
}

/** @param {unknown} error Anything but a refusal is thrown on. */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * @param {string} url
 * @param {RequestInit & { onProgress?: OnProgress }} options
 * @returns {Promise<any>} It rejects with a refusal, unless it was aborted.
 */
export async function request(url, { onProgress, ...options }) {
  const headers = { ...options.headers, ...(onProgress && { Accept: EVENTS }) };
  try {
    const { answer, problem } = await read(await fetch(url, { ...options, headers }), onProgress);
    if (problem) throw new Refusal(problem);
    return answer;
  } catch (error) {
    throw error instanceof Refusal || options.signal?.aborted ? error : new Refusal(UNREACHABLE);
  }
}

/**
 * @param {Response} response
 * @param {OnProgress} [onProgress]
 * @returns {Promise<{ answer?: unknown, problem?: Problem }>}
 */
async function read(response, onProgress) {
  if (response.headers.get("Content-Type") !== EVENTS) {
    return { [response.ok ? "answer" : "problem"]: await response.json() };
  }
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    const whole = (unread + chunk).split("\n\n");
    unread = whole.pop() ?? "";
    for (const line of whole) {
      const event = JSON.parse(line.slice("data: ".length));
      if (!event.progress) return event;
      onProgress?.(event.progress);
    }
  }
  throw new Error("The stream ended before its answer");
}
