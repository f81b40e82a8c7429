import assert from "node:assert/strict";
import { test } from "node:test";

import { decodeLink, encodeLink } from "../../src/lloydlab/playground/web/link.js";
import { ValidationError } from "../../src/lloydlab/playground/web/validation.js";
import { loadFixture } from "./playground_helpers.js";

// Version 1 is a stored format: add links to this fixture, but never change or remove one.
for (const { link, step } of loadFixture("playground-links-1.json")) {
  test(`decodeLink and encodeLink round-trip ${link}`, () => {
    const state = decodeLink(link);
    assert.equal(state.step, step);
    assert.equal(encodeLink(state), link);
  });
}

for (const suffix of ["", ".", ").", "!"]) {
  test(`decodeLink accepts &amp; and the trailing punctuation "${suffix}"`, () => {
    const link = "v=1&points=0;2.5&labels=1,2&step=1";
    assert.equal(encodeLink(decodeLink(link.replaceAll("&", "&amp;") + suffix)), link);
  });
}

test("decodeLink accepts percent-encoding and unknown keys", () => {
  const { points } = decodeLink("#v=1&points=2%2C10%3B2%2C5&centres=2%2C10&from=forum");
  assert.deepEqual(points, [
    ["2", "10"],
    ["2", "5"],
  ]);
});

const INVALID_LINKS = [
  ["v=2&points=1&labels=1", "version 1"],
  ["v=1&points=1,2;3&labels=1,1", "point 2 does not have 2"],
  ["v=1&points=1;2", "either K centres or a label"],
  ["v=1&points=1;2&centres=1&labels=1,1", "either K centres or a label"],
  ["v=1&points=1;2&labels=0,1", "labels must be from 1"],
  ["v=1&points=1;2&centres=1;2;3", "more than the 2 points"],
  ["v=1&points=1;2&centres=1,2", "a centre has 2"],
  ["v=1&points=1;1e3&centres=1", "not a plain decimal"],
  ["v=1&points=1;&centres=1", "not a plain decimal"],
  ["v=1&points=12345678901234&centres=1", "13 digits"],
  ["v=1&points=1&centres=1&step=-1", "whole number"],
  ["v=1&points=1&centres=1&names=%E0", "broken"],
  ["v=1&points=1/0&centres=1", "not a plain decimal"],
  ["v=1&points=1&centres=1&distance=toString", "the distance must"],
  ["v=1&points=1&centres=1&empty=x", "empty cluster"],
  ["v=1&points=1&labels=1&k=99999999999", "from 1 to 10"],
  [`v=1&centres=1&points=${Array(501).fill(1).join(";")}`, "limit is 500"],
  [`v=1&labels=1&points=${Array(11).fill(1).join(",")}`, "limit is 10"],
];

for (const [link, expectedMessage] of INVALID_LINKS) {
  test(`decodeLink rejects ${link.slice(0, 50)} with "${expectedMessage}"`, () => {
    assert.throws(() => decodeLink(link), ValidationError);
    assert.throws(() => decodeLink(link), { message: new RegExp(expectedMessage) });
  });
}
