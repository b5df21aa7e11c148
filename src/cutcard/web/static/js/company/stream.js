// A table's server-sent events, resumed whenever the line drops. They are read by hand because
// EventSource gives up at a proxy's error page, and hides the comments that show a line is alive.

/** @import { SharedTable } from "../types.js" */
import { backOff, setOverdue } from "../api/retry.js";

/** The house sends a comment every 15 seconds. */
const SILENCE_MS = 35_000;
const LAG_MS = 3000;
/** A line that is back sooner than this is not worth a word. */
const NOTICE_MS = 1000;

export class Stream {
  /** That of the last event. */
  version = -1;
  #url;
  #listener;
  #line = new AbortController();

  /**
   * @param {string} url
   * @param {{ onOpen: () => void, onEvent: (table: SharedTable) => void }} listener
   */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    addEventListener("offline", () => this.#line.abort());
  }

  /** Settles when there is no more to come, because the table has closed or is gone. */
  async follow() {
    for (let failures = 0; ; failures++) {
      const slow = setTimeout(() => setOverdue(this, true), NOTICE_MS);
      const response = await this.#connect();
      clearTimeout(slow);
      const isOver = response?.status === 204 || response?.status === 404;
      const isOpen = response?.headers.get("Content-Type")?.startsWith("text/event-stream");
      setOverdue(this, !isOver && !isOpen);
      if (isOver) return;
      if (isOpen && response?.body) {
        const openedAt = performance.now();
        this.#listener.onOpen();
        await this.#read(response.body);
        if (performance.now() - openedAt > LAG_MS) failures = 0;
      }
      await backOff(failures);
    }
  }

  /** @param {number} version One that a reply had. A line that does not bring it is dead. */
  expect(version) {
    const line = this.#line;
    setTimeout(() => this.version < version && line.abort(), LAG_MS);
  }

  async #connect() {
    const line = (this.#line = new AbortController());
    const headers = new Headers({ Accept: "text/event-stream" });
    if (this.version >= 0) headers.set("Last-Event-ID", String(this.version));
    return this.#unlessSilent(fetch(this.#url, { headers, signal: line.signal }));
  }

  /** @param {ReadableStream<BufferSource>} body */
  async #read(body) {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk; (chunk = (await this.#unlessSilent(reader.read()))?.value);) {
      const lines = (unread + chunk).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines.filter((each) => each.startsWith("data:"))) {
        const table = JSON.parse(line.slice("data:".length));
        this.version = table.version;
        this.#listener.onEvent(table);
      }
    }
  }

  /**
   * @template Heard
   * @param {Promise<Heard>} hearing
   */
  async #unlessSilent(hearing) {
    const silence = setTimeout(() => this.#line.abort(), SILENCE_MS);
    return hearing.catch(() => undefined).finally(() => clearTimeout(silence));
  }
}
