// Shared by the playground's tests. Importing this module sets LIMITS, as the page does.
import { readFileSync } from "node:fs";

import { LIMITS } from "../../src/lloydlab/playground/web/validation.js";

/** Parse a JSON file in tests/fixtures. */
export function loadFixture(fileName) {
  return JSON.parse(readFileSync(new URL(`../fixtures/${fileName}`, import.meta.url), "utf8"));
}

Object.assign(LIMITS, loadFixture("playground-limits.json"));

/** Create a seeded linear congruential generator, with the constants of Numerical Recipes. */
export function createRandom(seed) {
  let state = seed;

  function drawFloat() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  }

  /** Both `min` and `max` are inclusive. */
  function drawInteger(min, max) {
    return min + Math.floor(drawFloat() * (max - min + 1));
  }

  function drawChoice(items) {
    return items[drawInteger(0, items.length - 1)];
  }

  return { drawFloat, drawInteger, drawChoice };
}
