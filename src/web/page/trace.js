// A click on a number in a formula or a table shows the equations, in its section, that end in it.
"use strict";
/* global byId, make */
/* exported enableTracing */

const MOST_EQUATIONS = 3;
const LEAST_DIGITS = 3; // a shorter number may well be the result of something else by chance

/** The blocks from one heading to the next. @param {Element} block */
function sectionOf(block) {
  let first = block;
  while (!first.matches("h1, h2") && first.previousElementSibling) first = first.previousElementSibling;
  const blocks = [first];
  for (let next = first.nextElementSibling; next && !next.matches("h2"); next = next.nextElementSibling) blocks.push(next);
  return blocks;
}

/** @param {EventTarget | null} target */
function equationsFor(target) {
  const number = target instanceof Element ? target.closest("mn, td.number") : null;
  const block = number?.closest("article > *");
  if (!number || !block || number.closest("button, summary, .why") || number.querySelector("button")) return [];
  const digits = number.textContent.trim();
  if (digits.replace(/e.*|^[^1-9]*|\./g, "").length < LEAST_DIGITS) return [];
  const value = number.previousElementSibling?.matches("mtext") && number.previousElementSibling.textContent === "−" ? `−${digits}` : digits;
  const equations = sectionOf(block)
    .flatMap((b) => (b.matches(".formula") ? [b] : [...b.querySelectorAll(".formula, .why")]))
    .filter((e) => e.textContent.endsWith(`=${value}`) && e.querySelectorAll("mn").length > 1 && !e.contains(number));
  return [...new Map(equations.map((e) => [e.textContent, e])).values()].slice(0, MOST_EQUATIONS);
}

function enableTracing() {
  const article = byId("derivation");
  article.onpointerover = ({ target }) => {
    if (target instanceof Element && target.matches("mn, td")) target.classList.toggle("traceable", equationsFor(target).length > 0);
  };
  article.onclick = ({ target }) => {
    const equations = equationsFor(target);
    if (!equations.length || !(target instanceof Element)) return;
    const box = byId("trace");
    box.replaceChildren(...equations.map((e) => make("div", {}, ...[...e.querySelectorAll("math")].map((m) => m.cloneNode(true)))));
    box.showPopover();
    const { left, top, bottom } = target.getBoundingClientRect();
    box.style.left = `${Math.max(4, Math.min(left - box.offsetWidth / 2, innerWidth - box.offsetWidth - 4)) + scrollX}px`;
    box.style.top = `${(bottom + box.offsetHeight + 8 < innerHeight ? bottom + 6 : top - box.offsetHeight - 6) + scrollY}px`;
  };
}
