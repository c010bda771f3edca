// A slider and a box for each number that can be set, and a box for each other setting.
"use strict";
/* global byId, make */
/* exported Sliders */

const MOST_SLIDERS = 60; // the other numbers go with the settings

/** A knob without limits gets a range round its value. @param {Knob} knob */
function rangeOf({ value, low, high, whole }) {
  const reach = Math.max(3, Math.ceil(2 * Math.abs(value ?? 0)));
  const min = low ?? Math.min(-reach, (high ?? 0) - reach);
  const max = high ?? Math.max(reach, min + reach);
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 50 || 1));
  return { min: String(min), max: String(max), step: step.toPrecision(1) };
}

/**
 * The rows of the chapter's own knobs, then those of each example under its id.
 * @param {Knob[]} knobs @param {Record<string, string>} sources @param {(knob: Knob, example?: string) => Node} row
 */
function grouped(knobs, sources, row) {
  const ids = Object.keys(sources);
  const defined = ids.map((id) => sources[id].replace(/#.*|"[^"]*"/g, "").match(/[^\s,]+(?=\s*=)/g));
  const owner = new Map(knobs.map((knob) => [knob, defined.findIndex((names) => names?.includes(knob.name))]));
  return [-1, ...ids.keys()].flatMap((k) => {
    const rows = knobs.filter((knob) => owner.get(knob) === k).map((knob) => row(knob, ids[k]));
    return k >= 0 && rows.length && rows.length < knobs.length ? [make("h4", {}, ids[k]), ...rows] : rows;
  });
}

class Sliders {
  /** @type {Map<string, {box: HTMLInputElement, slider: HTMLInputElement}>} */
  #rows = new Map();
  #shape = "";
  #onChange;

  /** @param {(name: string, value: string, example?: string) => void} onChange "" undoes a setting */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Knob} knob @param {boolean} sliding @param {string} placeholder @param {string} [example] */
  #row(knob, sliding, placeholder, example) {
    const box = make("input", { name: knob.name, ariaLabel: knob.name, placeholder, spellcheck: false });
    const slider = make("input", { type: "range", name: knob.name, ariaLabel: knob.name, ...rangeOf(knob) });
    box.onchange = () => this.#onChange(knob.name, box.value.trim());
    slider.oninput = () => this.#onChange(knob.name, (box.value = slider.value), example);
    this.#rows.set(knob.name, { box, slider });
    const label = make("span", { title: knob.name }, sliding ? knob.label : knob.name);
    return make("div", { className: "knob" }, label, sliding ? slider : "", box);
  }

  /**
   * The controls are made anew only when the knobs are others, so that a drag is never broken.
   * @param {Derived} offered @param {State} state @param {Record<string, string>} words
   */
  show(offered, state, words) {
    const blank = { label: "", value: null, low: null, high: null, whole: false };
    const unknown = [...state.set.keys()].filter((name) => !offered.knobs.some((k) => k.name === name));
    const knobs = [...offered.knobs, ...unknown.map((name) => ({ ...blank, name }))];
    const shape = JSON.stringify([state.id, state.lang, knobs.map((k) => [k.name, k.low, k.high, k.value === null])]);
    if (shape !== this.#shape) {
      const sliding = knobs.filter((k) => k.value !== null).slice(0, MOST_SLIDERS);
      const others = knobs.filter((k) => !sliding.includes(k));
      this.#shape = shape;
      this.#rows.clear();
      byId("sliders").replaceChildren(...grouped(sliding, offered.sources, (k, example) => this.#row(k, true, "", example)));
      byId("fields").replaceChildren(...others.map((k) => this.#row(k, false, words.unchanged)));
      byId("settings").hidden = !others.length;
      byId("settings").toggleAttribute("open", others.some((k) => state.set.has(k.name)));
    }
    for (const knob of knobs) this.#update(knob, state.set.get(knob.name));
  }

  /** @param {Knob} knob @param {string | undefined} set */
  #update(knob, set) {
    const { box, slider } = this.#rows.get(knob.name) ?? {};
    if (!box || !slider) return;
    const text = set ?? (knob.value === null ? "" : String(Number(knob.value.toPrecision(6))));
    if (box !== document.activeElement || !text || !box.value) box.value = text;
    box.parentElement?.classList.toggle("changed", set !== undefined);
    const value = Number.isFinite(Number(text)) ? Number(text) : knob.value;
    if (value === null || Number(slider.value) === value) return;
    if (value < Number(slider.min) || value > Number(slider.max)) Object.assign(slider, rangeOf({ ...knob, value }));
    slider.value = String(value);
  }
}
