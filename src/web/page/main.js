// Joins the parts: a control changes the state, and the state decides what is asked and shown.
"use strict";
/* global Engine, Derivation, Sliders, Editor, Preview, byId, make, readAddress, writeAddress, linkTo,
          showContents, showNeighbours, enableTracing */

const PATIENCE = 400; // ms: longer work is announced
const ENDURANCE = 1000; // ms: longer work gives way to a newer request
const SLOW = 60; // ms: a chapter that takes longer is previewed
const SETTLING = 250; // ms without a change, after which a previewed chapter is worked in full
const FIRST_DRAFT = "lihang-11.1";

let state = readAddress();
/** @type {Contents} */
let book;
let bookLanguage = "";
/** @type {Derived} the knobs and files of the last derivation that succeeded */
let offered = { error: null, knobs: [], sources: {} };
let shownId = "";
/** @type {{since: number, outdated: boolean, stopped: boolean} | null} */
let job = null;
let lastDuration = 0;
let settling = 0; // the timer that ends a preview
let previewed = false; // part of the page is newer than the last whole derivation

const engine = new Engine();
const derivation = new Derivation(decorate);
const preview = new Preview((section) => derivation.showSection(section));
const sliders = new Sliders((name, value, example) => {
  if (value) state.set.set(name, value);
  else state.set.delete(name);
  if (!example || example === state.id || lastDuration < SLOW) return changed();
  document.body.ariaBusy = "true";
  previewed = true;
  preview.ask({ ...request(""), only: example });
  clearTimeout(settling);
  settling = window.setTimeout(refresh, SETTLING);
  writeAddress(state);
});
const editor = new Editor(edit);

/** A slider gives way when its own line is edited. @param {string} id @param {string} text */
function edit(id, text) {
  const kept = new Set(text.split("\n"));
  const gone = (state.edits.get(id) ?? offered.sources[id] ?? "").split("\n").filter((line) => !kept.has(line));
  for (const word of gone.join(" ").split(/[\s=,:]+/)) state.set.delete(word);
  if (id !== "own" && text === offered.sources[id]) state.edits.delete(id);
  else state.edits.set(id, text);
  if (id === "own") draft(text);
  changed();
}

/** Keeps the reader's own problem while other pages are read. @param {string} [text] */
function draft(text) {
  try {
    if (text !== undefined) localStorage.setItem("fieldwork-own", text);
    return localStorage.getItem("fieldwork-own");
  } catch {
    return null; // storage is switched off; the address still has the text
  }
}

/** @param {string} format "" for the page itself */
function request(format) {
  const set = [...state.set].map(([name, value]) => `${name}=${value}`);
  return { id: state.id, lang: state.lang, detail: state.detail, format, set, edits: Object.fromEntries(state.edits) };
}

/** An errand has a worker of its own, so that it need not wait. @param {object} question */
async function errand(question) {
  const helper = new Engine();
  const reply = await helper.ask(question);
  helper.stop();
  return reply;
}

/** Makes an example's id a link, and an option in the text a button. @param {HTMLElement} code */
function decorate(code) {
  const text = code.textContent ?? "";
  const id = text.replace(/^fieldwork run /, "");
  const settings = text.split(/ ?--set /);
  const aboutThisPage = ["", state.id].includes(settings[0].replace(/^fieldwork run /, ""));
  if ([...book.chapters, ...book.examples].some((page) => page.id === id)) {
    code.replaceChildren(make("a", { href: linkTo(state, id) }, text));
  } else if (text === "--detail full" || (settings.length > 1 && aboutThisPage && !/=[A-Z]{3,}\b/.test(text))) {
    const apply = () => {
      if (settings.length === 1) state.detail = "full";
      for (const setting of settings.slice(1)) {
        const [name, ...value] = setting.replace(/['"]/g, "").split("=");
        state.set.set(name.trim(), value.join("="));
      }
      showFrame();
      changed();
    };
    code.replaceChildren(make("button", { className: "try", title: book.words.try, onclick: apply }, text));
  }
}

/** Everything but the derivation and its controls. */
function showFrame() {
  const root = document.documentElement;
  root.lang = state.lang === "zh" ? "zh-CN" : "en-GB";
  root.style.colorScheme = state.theme;
  root.className = state.size;
  for (const element of document.querySelectorAll("[data-words]"))
    element.textContent = book.words[element.getAttribute("data-words") ?? ""];
  for (const key of /** @type {const} */ (["detail", "theme", "size"])) byId(key, HTMLSelectElement).value = state[key];
  Object.assign(byId("language"), state.lang === "zh" ? { textContent: "English", lang: "en" } : { textContent: "中文", lang: "zh" });
  byId("home", HTMLAnchorElement).href = linkTo(state, "");
  byId("own", HTMLAnchorElement).href = linkTo(state, "own");
  byId("contents").hidden = Boolean(state.id);
  byId("lesson").hidden = byId("play").hidden = byId("save").hidden = byId("skip").hidden = !state.id;
  byId("lesson").classList.toggle("own", state.id === "own");
  Object.assign(byId("template"), { hidden: state.id !== "own", ariaLabel: book.words.template });
  byId("template").replaceChildren(new Option(book.words.template, ""), ...[...book.examples, ...book.formulas].map((e) => new Option(e.title || e.id, e.id)));
  (state.id ? showNeighbours : showContents)(state, book);
  if (!state.id) document.title = `Fieldwork · ${book.words.tagline}`;
}

/** @param {Reply<Derived>} reply */
function showReply({ head, page }) {
  const fresh = shownId !== state.id;
  const { error } = head;
  if (fresh || !error) offered = head;
  if (fresh || !error) derivation.show(page);
  if (fresh) scrollTo(0, 0);
  shownId = state.id;
  derivation.fold(state.closed);
  sliders.show(offered, state, book.words);
  editor.show(offered.sources, state);
  editor.mark(error);
  byId("reset").hidden = !state.set.size && (state.id === "own" || !state.edits.size);
  byId("derivation").classList.toggle("stale", Boolean(error));
  const stale = error && byId("derivation").childElementCount ? book.words.stale : "";
  const place = error?.file.endsWith(".fw") && error.line ? `${error.file}:${error.line}: ` : "";
  byId("error").hidden = !error;
  if (error) byId("error").replaceChildren(place + error.message, make("small", {}, error.hint), make("small", {}, stale));
  const title = `${document.querySelector("article h1")?.textContent ?? state.id} · Fieldwork`;
  if (document.title !== title) document.title = title;
}

/** The built-in text of an example. @param {string} id */
async function sourceOf(id) {
  return (await errand({ id, detail: "brief" }))?.head.sources[id] ?? "";
}

/** Asks for whatever the state needs and the page lacks. @returns {Promise<Reply<Derived> | null>} */
async function work() {
  if (bookLanguage !== state.lang) {
    const { lang } = state;
    const reply = await engine.ask({ lang });
    if (!reply) return null;
    [book, bookLanguage] = [reply.head, lang];
    showFrame();
  }
  if (state.id === "own" && !state.edits.has("own")) {
    const text = draft() ?? (await sourceOf(FIRST_DRAFT));
    if (state.id === "own") state.edits.set("own", text);
    writeAddress(state);
  }
  return state.id ? engine.ask(request("")) : null;
}

/** One request runs at a time; of those that come meanwhile, only the last is made. */
async function refresh() {
  clearTimeout(settling);
  settling = 0;
  preview.cancel();
  if (job) {
    job.outdated = true;
    if (performance.now() - job.since > ENDURANCE) engine.stop();
    return;
  }
  const current = (job = { since: performance.now(), outdated: false, stopped: false });
  const asked = state;
  document.body.ariaBusy = "true";
  const timers = [
    setTimeout(() => (byId("working").hidden = !book), PATIENCE),
    setTimeout(() => current.outdated && book && engine.stop(), ENDURANCE),
  ];
  const reply = await work();
  timers.forEach(clearTimeout);
  job = null;
  if (reply) lastDuration = performance.now() - current.since;
  if (!current.outdated) byId("working").hidden = true;
  if (settling) return; // a newer change is being previewed
  if (current.outdated) refresh();
  if (reply && asked === state && !(current.outdated && previewed)) showReply(reply);
  if (current.outdated) return;
  previewed = false;
  if (!reply && state.id && book) {
    const message = current.stopped ? book.words.stopped : book.words.crashed;
    const sources = Object.fromEntries(state.edits);
    showReply({ head: { error: { message, hint: "", file: "", line: 0, column: 0 }, knobs: [], sources }, page: "" });
  }
  document.body.ariaBusy = "false";
}

function changed() {
  byId("trace").hidePopover();
  refresh();
  writeAddress(state);
}

/** @param {boolean} forward */
function turn(forward) {
  derivation.turn(state.closed, forward);
  writeAddress(state);
}

/** @param {HTMLButtonElement} button has the format as its value and the extension as its name */
async function save(button) {
  const download = `${state.id.replaceAll("/", "-")}.${button.name}`;
  const reply = await errand(request(button.value));
  if (!reply || reply.head.error) return;
  const href = URL.createObjectURL(new Blob([reply.page]));
  make("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

onhashchange = () => {
  state = readAddress();
  if (state.id !== shownId) derivation.show((shownId = ""));
  if (book) showFrame();
  refresh();
};
for (const key of /** @type {const} */ (["detail", "theme", "size"]))
  byId(key).onchange = () => {
    state[key] = byId(key, HTMLSelectElement).value;
    showFrame();
    if (key === "detail") changed();
    else writeAddress(state);
  };
byId("language").onclick = () => {
  state.lang = state.lang === "zh" ? "en" : "zh";
  changed();
};
byId("file").onchange = () => {
  state.file = byId("file", HTMLSelectElement).value;
  editor.show(offered.sources, state);
  editor.mark(null);
  writeAddress(state);
};
byId("template").onchange = async () => {
  const { value } = byId("template", HTMLSelectElement);
  const text = value && (await sourceOf(value));
  if (!text || state.id !== "own") return;
  writeAddress(state);
  history.pushState(null, ""); // so that Back returns to the text that this replaces
  state.set.clear();
  edit("own", text);
};
byId("reset").onclick = () => {
  history.pushState(null, "");
  state.set.clear();
  if (state.id !== "own") state.edits.clear();
  changed();
};
byId("stop").onclick = () => {
  if (job) job.stopped = true;
  engine.stop();
};
byId("skip").onclick = () => byId("controls").querySelector("summary")?.focus();
for (const button of byId("save").querySelectorAll("button")) button.onclick = () => save(button);

byId("play").onclick = () => {
  state.closed = new Set(derivation.steps.keys());
  derivation.fold(state.closed);
  turn(true);
  byId("next").focus();
};
byId("next").onclick = () => turn(true);
byId("back").onclick = () => turn(false);
byId("all").onclick = () => {
  state.closed.clear();
  byId("play").focus();
  derivation.fold(state.closed);
  writeAddress(state);
};
byId("derivation").addEventListener("toggle", ({ target }) => {
  const k = target instanceof HTMLDetailsElement ? derivation.steps.indexOf(target) : -1;
  if (k < 0 || derivation.steps[k].open !== state.closed.has(k)) return;
  if (!state.closed.delete(k)) state.closed.add(k);
  derivation.fold(state.closed);
  writeAddress(state);
}, true);
onkeydown = ({ key, target, altKey, ctrlKey, metaKey }) => {
  const typing = target instanceof Element && target.matches("input, textarea, select");
  if (!typing && !altKey && !ctrlKey && !metaKey && !byId("player").hidden && /^Arrow(Left|Right)$/.test(key)) turn(key === "ArrowRight");
};

if (matchMedia("(max-width: 60rem)").matches && state.id !== "own") byId("controls").removeAttribute("open");
enableTracing();
refresh();
