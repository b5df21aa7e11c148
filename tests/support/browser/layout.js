// Evaluated in the page by layout.py.
async () => {
  await document.fonts.ready;
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);

  const SLACK = 1.5;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (each) =>
        each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
        each.getBoundingClientRect().width > 1,
    );
  const box = (element) => element.getBoundingClientRect();
  const name = (element) =>
    `${element.getAttribute("class") ?? element.tagName} "${element.dataset.card ?? element.ariaLabel ?? element.textContent.trim().slice(0, 24)}"`;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const within = (a, b) =>
    a.left > b.left - SLACK &&
    a.top > b.top - SLACK &&
    a.right < b.right + SLACK &&
    a.bottom < b.bottom + SLACK;
  const textBox = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  const faults = [];

  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("page scrolls");

  // Parts of one hand, or of one spot, are meant to lie on each other.
  const parts = all(`.hand .card, .tag, .spot:not(.insurance), .amount, .placard, .plate, .crest p,
    .cheer > *, .nameplate, .take-seat, .shoe-box, .shoe p, .dock .control, .tray label, .bar > :not(h1, dl), .meters div, .coach-strip`);
  const owner = (part) => part.closest(".hand, .spot, .shoe") ?? part;
  const room = box(document.querySelector(".room"));
  for (const [index, part] of parts.entries()) {
    const bounds = part.closest(".room") ? room : new DOMRect(0, 0, innerWidth, innerHeight);
    if (!within(box(part), bounds)) faults.push(`${name(part)} is cut off`);
    for (const other of parts.slice(index + 1)) {
      if (owner(part) !== owner(other) && meet(box(part), box(other))) {
        faults.push(`${name(part)} overlaps ${name(other)}`);
      }
    }
  }

  for (const card of all(".hand .card:not([data-card=''])")) {
    const rank = [...card.querySelectorAll("[href^='#art-rank']")].map(box).find((b) => b.width);
    const over = [...card.closest(".hand").querySelectorAll(".card, .tag")];
    const hidden = over.slice(over.indexOf(card) + 1).some((each) => meet(box(each), rank));
    if (hidden) faults.push(`the rank of ${name(card)} is hidden`);
    if (rank.height < 6) faults.push(`the rank of ${name(card)} is too small to read`);
  }

  for (const text of all(".control span, .mark span, .notice b, .notice small, .placard :is(h2, p, b, dt, dd)")) {
    const frame = text.closest(".control, .spot, .plate, .placard");
    if (!within(textBox(text), box(frame))) faults.push(`${name(text)} spills out`);
  }
  for (const text of all(".bar h1, .meters, .odds dl")) {
    const isCut = text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 3;
    if (isCut) faults.push(`${name(text)} is clipped`);
  }

  for (const target of all("button:enabled, a, .tray input:enabled, .tray label")) {
    const { width, height } = box(target);
    if (Math.min(width, height) < 24) faults.push(`${name(target)} is under 24 pixels`);
  }
  return faults;
}
