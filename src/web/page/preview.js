// A chapter that trains a model is slow. While a slider moves, only the slider's own example is
// worked again, by a second worker; the whole chapter follows at the first pause.
"use strict";
/* global Engine */
/* exported Preview */

class Preview {
  #engine = new Engine();
  /** @type {object | null} */
  #next = null;
  #busy = false;
  #round = 0;
  #show;

  /** @param {(section: string) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** Of the requests that come while one runs, only the last is made. @param {object} request */
  async ask(request) {
    this.#next = request;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#next) {
      const [asked, round] = [this.#next, this.#round];
      this.#next = null;
      const reply = await this.#engine.ask(asked);
      if (reply?.page && round === this.#round) this.#show(reply.page);
    }
    this.#busy = false;
  }

  cancel() {
    this.#next = null;
    this.#round++;
  }
}
