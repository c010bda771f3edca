// The address holds the state: #id=lihang-11.1&lang=zh&set.lambda1=2&edit.asia=...&closed=3-9
"use strict";
/* exported readAddress, writeAddress, linkTo */

const CHOICES = {
  lang: ["en", "zh"],
  detail: ["brief", "full"],
  theme: ["light", "dark"],
  size: ["large"],
};
const MOST_STEPS = 5000;

/** @returns {State} */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const choice = (/** @type {keyof CHOICES} */ key) => CHOICES[key].find((c) => c === fields.get(key)) ?? "";
  const group = (/** @type {string} */ prefix) =>
    new Map([...fields].filter(([key]) => key.startsWith(prefix)).map(([key, text]) => [key.slice(prefix.length), text]));
  const closed = new Set();
  for (const range of fields.get("closed")?.split(".", MOST_STEPS) ?? []) {
    const [first, last = first] = range.split("-").map((n) => parseInt(n));
    for (let k = first; k <= Math.min(last, MOST_STEPS); k++) closed.add(k);
  }
  return {
    id: fields.get("id") ?? "",
    lang: choice("lang") || (navigator.language.startsWith("zh") ? "zh" : "en"),
    detail: choice("detail"),
    theme: choice("theme"),
    size: choice("size"),
    file: fields.get("file") ?? "",
    set: group("set."),
    edits: group("edit."),
    closed,
  };
}

/** @param {State} state */
function addressOf({ set, edits, closed, ...words }) {
  const fields = new URLSearchParams(Object.entries(words).filter(([, value]) => value));
  const ranges = [];
  for (const first of [...closed].filter((k) => !closed.has(k - 1))) {
    let last = first;
    while (closed.has(last + 1)) last++;
    ranges.push(last > first ? `${first}-${last}` : first);
  }
  if (ranges.length) fields.set("closed", ranges.join("."));
  for (const [name, value] of set) fields.set(`set.${name}`, value);
  for (const [id, text] of edits) fields.set(`edit.${id}`, text);
  return `#${fields}`;
}

/**
 * The address of another page, with the reader's language and looks.
 * @param {State} state @param {string} id @param {Map<string, string>} edits
 */
function linkTo(state, id, edits = new Map()) {
  return addressOf({ ...state, id, file: "", set: new Map(), edits, closed: new Set() });
}

let addressTimer = 0;
let addressWritten = -Infinity;

/**
 * Browsers refuse to rewrite the address many times a second, so the last of a burst waits.
 * @param {State} state
 */
function writeAddress(state) {
  const from = location.hash;
  const write = () => {
    if (location.hash === from) history.replaceState(null, "", addressOf(state));
    addressWritten = performance.now();
  };
  const wait = addressWritten + 320 - performance.now();
  clearTimeout(addressTimer);
  if (wait > 0) addressTimer = window.setTimeout(write, wait);
  else write();
}
