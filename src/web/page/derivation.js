// Shows the engine's HTML, and opens and closes its steps.
"use strict";
/* global byId */
/* exported Derivation */

class Derivation {
  #article = byId("derivation");
  /** @type {string[]} the HTML of each child of the article */
  #lines = [];
  #decorate;

  /** @param {(code: HTMLElement) => void} decorate is given each new <code> in the text */
  constructor(decorate) {
    this.#decorate = decorate;
  }

  get steps() {
    return [...this.#article.children].filter((child) => child instanceof HTMLDetailsElement);
  }

  /**
   * Only the blocks that changed are parsed. Each keeps its element, and so its height while it
   * is off the screen and is not laid out.
   * @param {string} page
   */
  show(page) {
    const lines = page.split("\n").filter(Boolean);
    const blocks = [...this.#article.children];
    const changed = [...lines.keys()].filter((k) => lines[k] !== this.#lines[k]);
    const parsed = document.createElement("div");
    parsed.innerHTML = changed.map((k) => lines[k]).join("");
    parsed.querySelectorAll("code").forEach(this.#decorate);
    [...parsed.children].forEach((block, j) => {
      const old = blocks[changed[j]];
      if (!old) this.#article.append(block);
      else if (old.tagName === block.tagName && old.className === block.className) old.replaceChildren(...block.childNodes);
      else old.replaceWith(block);
    });
    blocks.slice(lines.length).forEach((block) => block.remove());
    this.#lines = lines;
  }

  /** @param {Set<number>} closed */
  fold(closed) {
    const steps = this.steps;
    steps.forEach((step, k) => step.toggleAttribute("open", !closed.has(k)));
    const open = steps.filter((step) => step.open).length;
    byId("player").hidden = open === steps.length && !byId("player").contains(document.activeElement);
    byId("progress").textContent = `${open} / ${steps.length}`;
  }

  /**
   * Opens the first closed step, or closes the last open one, and brings it into view.
   * @param {Set<number>} closed @param {boolean} forward
   */
  turn(closed, forward) {
    const steps = this.steps;
    const k = forward ? steps.findIndex((step) => !step.open) : steps.findLastIndex((step) => step.open);
    if (k < 0) return;
    if (forward) closed.delete(k);
    else closed.add(k);
    this.fold(closed);
    const current = steps[forward ? k : Math.max(0, k - 1)];
    current.scrollIntoView({ block: current.offsetHeight > innerHeight / 2 ? "start" : "center" });
  }
}
