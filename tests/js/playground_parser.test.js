import assert from "node:assert/strict";
import { test } from "node:test";

import { migrateDraft } from "../../src/lloydlab/playground/web/draft_migration.js";
import { decodeLink, encodeProblemLink } from "../../src/lloydlab/playground/web/link.js";
import { parseDraft } from "../../src/lloydlab/playground/web/parser/draft.js";
import { formatPoints } from "../../src/lloydlab/playground/web/parser/points.js";
import { formatStart, START_PARSERS } from "../../src/lloydlab/playground/web/parser/start.js";
import { createRandom, loadFixture } from "./playground_helpers.js";

// A case has `table`, the settings that the reader must choose, only if it is shown as a grid.
const CASES = loadFixture("playground-parser-cases.json");
const BASE_STATE = decodeLink("v=1&points=0&centres=0");
const MAX_TEXT_LENGTH = 200_000;
const MAX_PARSE_CPU_MS = 1000;

function parseTexts({ pointsText, startText = "", startKind = "centres", table }) {
  const settings = table ? { ...table, isAccepted: true } : {};
  return parseDraft({ pointsText, startText, startKind, table: settings }, BASE_STATE);
}

function assertIncludes(actual, expected) {
  assert.ok(actual?.includes(expected), `expected "${expected}" in "${actual}"`);
}

for (const { title, link, error, ...texts } of CASES.problems) {
  test(`parseDraft handles ${title}`, () => {
    const { state, pointsError, startError } = parseTexts(texts);
    if (error) assertIncludes(pointsError ?? startError, error);
    else assert.equal(encodeProblemLink({ ...state, names: [] }), `v=1&${link}`);
    if (texts.table) assert.equal(parseTexts({ ...texts, table: undefined }).state, undefined);
  });
}

for (const { text, table, points, names } of CASES.validPoints) {
  test(`parseDraft reads ${JSON.stringify(text)} as ${points}`, () => {
    const { pointSet, arePointsAccepted } = parseTexts({ pointsText: text, table });
    assert.equal(pointSet.points.join(";"), points);
    assert.equal(pointSet.names.join(" ").trim(), names);
    assert.ok(arePointsAccepted);
  });
}

for (const { text, error } of CASES.invalidPoints) {
  test(`parseDraft rejects the points ${JSON.stringify(text)}`, () => {
    const { pointsError } = parseTexts({ pointsText: text, table: { orientation: "row" } });
    assertIncludes(pointsError, error);
  });
}

for (const [pointsText, setting] of [
  ["35 000\n42 000\n18 500", "the delimiter"],
  ["7,5\n2,5\n3,7", "the delimiter"],
  ["x\ty\n1,500\t7\n3\t4\n9\t1", "the decimal mark"],
  ["7 2 10\n4 2 5\n3 8 4", "whether each point is a row or a column"],
  ["(1, 2, 3), (7, 5, 6)", "whether each point is a row or a column"],
  ["7\t11\n4\t12\n9\t13", "the role of column “2”"],
]) {
  test(`parseDraft has no default for ${setting} in ${JSON.stringify(pointsText)}`, () => {
    assertIncludes(parseTexts({ pointsText, table: {} }).pointsError, `choose ${setting}`);
  });
}

test("parseDraft still requires a role for an index column after a row is excluded", () => {
  const pointsText = "1\t7\n2\tN/A\n3\t9\n4\t2";
  const { pointsError } = parseTexts({ pointsText, table: { excludedRows: [1] } });
  assertIncludes(pointsError, "choose the role of column “1”");
});

test("parseDraft takes the header from the first included row", () => {
  const pointsText = "Survey\t\nx\ty\n7\t1\n2\t9\n4\t4";
  const { pointSet } = parseTexts({ pointsText, table: { excludedRows: [0] } });
  assert.equal(pointSet.points.join(";"), "7,1;2,9;4,4");
});

test("parseDraft keeps every row between two stray quotes", () => {
  const { pointSet } = parseTexts({ pointsText: 'A\t7\n"\t2\n"\t9\nB\t4', table: {} });
  assert.equal(pointSet.points.join(";"), "7;2;9;4");
});

for (const { pointsText, kind, text, start } of CASES.validStarts) {
  test(`parseDraft reads ${JSON.stringify(text)} as ${kind} for ${pointsText}`, () => {
    const { labels, centres } = parseTexts({ pointsText, startText: text, startKind: kind }).state;
    assert.deepEqual(kind === "centres" ? centres.join(";") : labels, start);
  });
}

for (const { pointsText, kind, text, error } of CASES.invalidStarts) {
  test(`parseDraft rejects ${JSON.stringify(text)} as ${kind}`, () => {
    assertIncludes(parseTexts({ pointsText, startText: text, startKind: kind }).startError, error);
  });
}

const SAMPLE_COORDINATES = ["0", "7", "42", "-3", "0.5", "1000", "-12.25", "-7/3"];
const CORRUPT_CELLS = ["N/A", "x", "?", "1.2.3", "4x", "--", "#REF!", "1e5", "3/0", "NaN"];

/** No two sample coordinates are consecutive integers, so that no column needs a role. */
function generatePoints({ drawInteger, drawChoice }, d = drawInteger(1, 4)) {
  const drawPoint = () => Array.from({ length: d }, () => drawChoice(SAMPLE_COORDINATES));
  return Array.from({ length: d + drawInteger(2, 5) }, drawPoint);
}

function writeDecimalComma(value) {
  return value.replace(/^(-?\d+)\.(\d+)$/, "$1,$2");
}

function writeTable(points, delimiter, formatCell = String) {
  const header = ["Name", ...points[0].map((_, axis) => `Size${axis + 1}`)];
  const rows = points.map((point, i) => [`P${i}`, ...point.map(formatCell)]);
  return [header, ...rows].map((cells) => cells.join(delimiter));
}

/** By form: a function from the points to their text. */
const TUPLE_WRITERS = {
  "round tuples": (points) => points.map((point) => `(${point})`).join(","),
  "named tuples": (points) => points.map((point, i) => `A${i}(${point.join(", ")})`).join(" and "),
  "nested lists": (points) => `np.array([${points.map((point) => `[${point.join(", ")}]`)}])`,
  "bulleted TeX": (points) => points.map((point, i) => `• $x_{${i}} = (${point})$`).join("\r\n"),
  "tuples with bars": (points) => {
    const formatValue = points[0].length > 1 ? writeDecimalComma : String;
    return points.map((point) => `P(${point.map(formatValue).join(" | ")})`).join(" ");
  },
};
const TABLE_WRITERS = {
  "an Excel paste": (points) => `${writeTable(points, "\t").join("\r\n")}\r\n`,
  "a German Excel paste": (points) => writeTable(points, "\t", writeDecimalComma).join("\r\n"),
  "a paste with empty margins": (points) =>
    ["", ...writeTable(points, "\t"), ""].map((line) => `\t${line}\t\t`).join("\n"),
  "a paste with a wrapped heading": (points) =>
    writeTable(points, "\t").join("\n").replace("Size1", '"Size\n(cm)"'),
  CSV: (points) => `\ufeff${writeTable(points, ",").join("\n")}`,
  "quoted CSV": (points) =>
    writeTable(points, ",", (value) => `"${writeDecimalComma(value)}"`).join("\n"),
  "semicolon CSV": (points) => writeTable(points, ";", writeDecimalComma).join("\n"),
  "aligned columns": (points) => writeTable(points, "    ").join("\n"),
  Markdown: (points) => {
    const lines = writeTable(points, " | ").map((line) => `| ${line} |`);
    return lines.toSpliced(1, 0, "|:--|---:|").join("\n");
  },
};
const LIST_WRITERS = {
  "a list": (points) => `Data: ${points.join(", ")}.`,
  "a set": (points) => `{${points.join(",")}}`,
};

for (const [writers, table, d] of [[TUPLE_WRITERS], [TABLE_WRITERS, {}], [LIST_WRITERS, null, 1]]) {
  for (const [form, writePoints] of Object.entries(writers)) {
    test(`parseDraft reads back points written as ${form}`, () => {
      const random = createRandom(0);
      for (let trial = 0; trial < 100; trial++) {
        const points = generatePoints(random, d);
        const pointsText = writePoints(points);
        const { pointSet, arePointsAccepted } = parseTexts({ pointsText, table });
        assert.deepEqual(pointSet?.points, points, pointsText);
        assert.ok(arePointsAccepted, pointsText);
      }
    });

    test(`parseDraft quotes and locates one corrupt cell in ${form}`, () => {
      const random = createRandom(1);
      for (let trial = 0; trial < 100; trial++) {
        const points = generatePoints(random, d);
        const i = random.drawInteger(0, points.length - 1);
        const axis = random.drawInteger(0, points[0].length - 1);
        const cell = random.drawChoice(CORRUPT_CELLS);
        points[i][axis] = cell;
        const { pointsError } = parseTexts({ pointsText: writePoints(points), table });
        const location = table ? `row ${i + 2} (“P${i}”), column “Size` : ` ${i + 1}: `;
        assertIncludes(pointsError, location);
        assertIncludes(pointsError, `“${cell}” is not a number`);
      }
    });
  }
}

const SAMPLE_NAMES = [
  ...["", "A", "7", "c", "k", "and", "Anna Roy", "a;b", '"(1, 2)"', "<i>", "x_1", "k=2", "-"],
  ...["x₁", "a\\b", "two\nlines", "\t", "ᵀ", "Ａ", "😀"],
];

test("parseDraft inverts formatPoints and formatStart", () => {
  const { drawFloat, drawInteger, drawChoice } = createRandom(0);
  for (let trial = 0; trial < 1500; trial++) {
    const n = drawInteger(1, 5);
    const d = drawInteger(1, 5);
    const k = drawInteger(1, n);
    const drawPoint = () => Array.from({ length: d }, () => drawChoice(SAMPLE_COORDINATES));
    const points = Array.from({ length: n }, drawPoint);
    const hasNames = drawFloat() < 0.6;
    const names = points.map(() => (hasNames ? drawChoice(SAMPLE_NAMES) : ""));
    const start = { centres: [], labels: [], k };
    if (drawFloat() < 0.5) start.labels = points.map(() => drawInteger(0, k - 1));
    else start.centres = Array.from({ length: k }, drawPoint);

    const { kind, text } = formatStart({ ...start, names });
    const pointsText = formatPoints(points, names);
    const table = { orientation: "row" };
    const { state } = parseTexts({ pointsText, startText: text, startKind: kind, table });
    const expected = { ...BASE_STATE, points, names, ...start, step: Infinity };
    assert.deepEqual(state, expected, `${pointsText} / ${text}`);
  }
});

const NOISE_TOKENS = [
  ...'()[]{},;:=\t\n|$ -."\\_^½%',
  ...[", ", " and ", "A", "x1", "1", "25", "000", "1/2", "k = 3", "(1, 2)", "labels ", '"a"('],
];

function parseInEveryBox(text) {
  parseTexts({ pointsText: text, table: {} });
  parseTexts({ pointsText: text, table: { orientation: "column" } });
  for (const startKind of Object.keys(START_PARSERS)) {
    parseTexts({ pointsText: "A(1, 2), (3, 4), (5, 9)", startText: text, startKind });
    parseTexts({ pointsText: "1, 25, 3", startText: text, startKind });
  }
}

test("parseDraft throws for no short random text", () => {
  const { drawInteger, drawChoice } = createRandom(0);
  for (let trial = 0; trial < 2000; trial++) {
    const text = Array.from({ length: drawInteger(0, 9) }, () => drawChoice(NOISE_TOKENS)).join("");
    assert.doesNotThrow(() => parseInEveryBox(text), JSON.stringify(text));
  }
});

test("parseDraft takes bounded time on repetitive text of the maximum length", () => {
  const { drawChoice } = createRandom(0);
  const drawPhrase = () => drawChoice(NOISE_TOKENS) + drawChoice(NOISE_TOKENS);
  for (const phrase of [...NOISE_TOKENS, ...Array.from({ length: 20 }, drawPhrase)]) {
    const body = phrase.repeat((MAX_TEXT_LENGTH - 20) / phrase.length);
    const text = drawPhrase() + body + drawPhrase().slice(0, 5);
    const initialUsage = process.cpuUsage(); // unlike elapsed time, this does not depend on load
    parseTexts({ pointsText: text, table: {} });
    const startKind = drawChoice(Object.keys(START_PARSERS));
    parseTexts({ pointsText: "1, 25, 3", startText: text, startKind });
    const cpuMs = process.cpuUsage(initialUsage).user / 1000;
    assert.ok(cpuMs < MAX_PARSE_CPU_MS, `${cpuMs} ms for ${JSON.stringify(text.slice(0, 20))}`);
  }
});

for (const [texts, choices, link] of [
  [["0, 2, 9", "{0, 2}, {9}"], {}, "points=0;2;9&labels=1,1,2"],
  [["0, 2, 9", "1, 1, 2"], {}, "points=0;2;9&labels=1,1,2"],
  [["(0, 1), (2, 5)", "(0, 1)"], {}, "points=0,1;2,5&centres=0,1"],
  [["1,5\n7,5", "1.5"], { comma: "decimal" }, "points=1.5;7.5&centres=1.5"],
  [["1 2 6\n7 3 4", "x1"], { way: "columns" }, "points=1,7;2,3;6,4&centres=1,7"],
  [["1 7\n2 3", "(7)"], { "column 0": "leave" }, "points=7;3&centres=7&names=1;2"],
]) {
  test(`migrateDraft reproduces the saved problem of ${JSON.stringify(texts)}`, () => {
    const draft = migrateDraft(texts, choices, `v=1&${link}`);
    assert.deepEqual([draft.pointsText, draft.startText], texts);
    assert.equal(encodeProblemLink(parseDraft(draft, BASE_STATE).state), `v=1&${link}`);
  });
}

test("migrateDraft does not accept a table that was pending", () => {
  const draft = migrateDraft(["7 2\n4 9\n1 1", "x1"], {}, "v=1&points=0;9&centres=0");
  assert.equal(parseDraft(draft, BASE_STATE).arePointsAccepted, false);
});
