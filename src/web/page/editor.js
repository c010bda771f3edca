// The editor of problem files. A copy of the text lies behind it, to carry the mark of an error.
"use strict";
/* global byId, make */
/* exported Editor */

class Editor {
  #text = byId("text", HTMLTextAreaElement);
  #file = byId("file", HTMLSelectElement);
  #marks = byId("marks");

  /** @param {(id: string, text: string) => void} onEdit */
  constructor(onEdit) {
    this.#text.oninput = () => {
      this.#marks.replaceChildren();
      onEdit(this.#file.value, this.#text.value);
    };
    this.#text.onscroll = () => this.#follow();
  }

  #follow() {
    this.#marks.style.translate = `${-this.#text.scrollLeft}px ${-this.#text.scrollTop}px`;
  }

  /** @param {Record<string, string>} sources the built-in texts @param {State} state */
  show(sources, state) {
    const ids = Object.keys(sources);
    byId("editor").hidden = !ids.length;
    if (!ids.length) return;
    if (ids.join() !== [...this.#file.options].map((option) => option.value).join())
      this.#file.replaceChildren(...ids.map((id) => new Option(id)));
    this.#file.hidden = ids.length < 2;
    this.#file.value = ids.includes(state.file) ? state.file : ids[0];
    const text = state.edits.get(this.#file.value) ?? sources[this.#file.value];
    if (this.#text.value !== text) this.#text.value = text;
    this.#text.ariaLabel = `${this.#file.value}.fw`;
  }

  /** Underlines the word at the error's place, if that is in this file. @param {Fault | null} fault */
  mark(fault) {
    const here = fault?.line && fault.file === `${this.#file.value}.fw` ? fault : null;
    byId("fault").hidden = !here;
    this.#text.ariaInvalid = String(Boolean(here));
    if (!here) return this.#marks.replaceChildren();
    const lines = this.#text.value.split("\n");
    const line = [...(lines[here.line - 1] ?? "")];
    const column = Math.max(0, here.column - 1);
    const word = /^([\p{L}\p{N}_.]+|.)/u.exec(line.slice(column).join(""))?.[0] ?? " ";
    this.#marks.replaceChildren(
      "\n".repeat(here.line - 1),
      make("div", {}, line.slice(0, column).join(""), make("mark", {}, word)),
    );
    const place = make("button", { onclick: () => this.#select(lines, here.line, line.slice(0, column).join("").length) },
      `${here.line}:${column + 1}`);
    byId("fault").replaceChildren(place, ` ${here.message}`, here.hint && make("small", {}, here.hint));
    this.#follow();
  }

  /** @param {string[]} lines @param {number} line @param {number} offset */
  #select(lines, line, offset) {
    const at = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, offset);
    this.#text.setSelectionRange(at, at);
    this.#text.focus();
  }
}
