import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { readExportFile, serializeExportFile } from "../../src/lloydlab/display/web/export_file.js";

// Readers keep files in this format. Never edit the sample; add one for a new version.
const SAMPLE_JSON = readFileSync(new URL("../fixtures/export-1.json", import.meta.url), "utf-8");
const SAMPLE = JSON.parse(SAMPLE_JSON);

test("readExportFile opens version 1 whole, also as saved by a Windows editor", async () => {
  for (const text of [SAMPLE_JSON, `\ufeff${SAMPLE_JSON.replaceAll("\n", "\r\n")}`]) {
    assert.deepEqual(await readExportFile(new Blob([text])), SAMPLE.work);
  }
});

test("serializeExportFile writes version 1", () => {
  assert.deepEqual(JSON.parse(serializeExportFile(SAMPLE.work)), SAMPLE);
});

const INVALID_FILES = [
  ["an empty file", "", /not a JSON file/],
  ["a truncated file", SAMPLE_JSON.slice(0, -9), /damaged/],
  ["null", "null", /not made by/],
  ["a notebook", '{"cells": []}', /not made by/],
  ["a later version", JSON.stringify({ ...SAMPLE, version: 2 }), /version 2/],
  ["a list as the work", serializeExportFile([]), /holds no work/],
  ["a wrong type", serializeExportFile({ "proof:exam": { text: 1 } }), /“proof:exam”/],
  ["a reserved key", SAMPLE_JSON.replace('"blanks"', '"__proto__"'), /damaged/],
  ["an oversized file", " ".repeat(20_000_001), /20 MB/],
];
for (const [description, text, message] of INVALID_FILES) {
  test(`readExportFile rejects ${description}`, () =>
    assert.rejects(readExportFile(new Blob([text])), message));
}
