// The editor of problem files. What is seen is a copy of the text behind the clear <textarea>,
// which gives it its height, its colours and the mark of an error.
"use strict";
/* global byId, make */
/* exported Editor */

const PROSE_OR_NUMBER = /("(?:\\.|[^"\\])*"|#.*|\b\d+(?:\.\d+)?\b)/;

class Editor {
  #text = byId("text", HTMLTextAreaElement);
  #file = byId("file", HTMLSelectElement);
  #marks = byId("marks");

  /** @param {(id: string, text: string) => void} onEdit */
  constructor(onEdit) {
    this.#text.oninput = () => {
      this.#copy();
      onEdit(this.#file.value, this.#text.value);
    };
  }

  #copy() {
    const lines = document.createDocumentFragment();
    let line = lines.appendChild(make("div"));
    this.#text.value.split(PROSE_OR_NUMBER).forEach((token, k) => {
      const className = /^["#]/.test(token) ? "prose" : "figure";
      token.split("\n").forEach((piece, j) => {
        if (j) line = lines.appendChild(make("div"));
        if (piece) line.append(k % 2 ? make("span", { className }, piece) : piece);
      });
    });
    this.#marks.replaceChildren(lines);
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
    if (this.#text.value !== text) {
      this.#text.value = text;
      this.#copy();
    }
    this.#text.ariaLabel = `${this.#file.value}.fw`;
  }

  /** Underlines the word at the error's place, if that is in this file. @param {Fault | null} fault */
  mark(fault) {
    const here = fault?.line && fault.file === `${this.#file.value}.fw` ? fault : null;
    byId("fault").hidden = !here;
    this.#text.ariaInvalid = String(Boolean(here));
    if (this.#marks.querySelector("mark")) this.#copy();
    if (!here) return;
    const lines = this.#text.value.split("\n");
    const line = [...(lines[here.line - 1] ?? "")];
    const column = Math.max(0, here.column - 1);
    const [before, rest] = [line.slice(0, column).join(""), line.slice(column).join("")];
    const word = /^([\p{L}\p{N}_.]+|.)/u.exec(rest)?.[0] ?? " ";
    this.#marks.children[here.line - 1]?.replaceChildren(before, make("mark", {}, word), rest.slice(word.length));
    const place = make("button", { onclick: () => this.#select(lines, here.line, before.length) }, `${here.line}:${column + 1}`);
    byId("fault").replaceChildren(place, ` ${here.message}`, make("small", {}, here.hint));
  }

  /** @param {string[]} lines @param {number} line @param {number} offset */
  #select(lines, line, offset) {
    const at = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, offset);
    this.#text.setSelectionRange(at, at);
    this.#text.focus();
    this.#marks.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }
}
