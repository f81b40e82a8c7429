import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test, { beforeEach } from "node:test";
import * as storage from "../../src/lloydlab/display/web/storage.js";
import * as savedWork from "../../src/lloydlab/practice/views/web/saved_work.js";

const NOTEBOOK_KEY = "lloydlab:1:notebook";
const VERSION_1 = JSON.parse(
  readFileSync(new URL("../fixtures/saved-work-1.json", import.meta.url), "utf-8"),
);
const ADDRESS = { quizName: "quiz", problemId: "question", partIndex: 0, promptHash: "first" };
const items = new Map();
let isStorageFull = false;

globalThis.document = { documentElement: { dataset: {} } };
globalThis.dispatchEvent = () => true;
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (isStorageFull) throw new Error("quota exceeded");
      items.set(key, value);
    },
  },
});
beforeEach(() => {
  isStorageFull = false;
  storage.clearSavedWork();
});

function writeItem(work) {
  items.set(NOTEBOOK_KEY, JSON.stringify(work));
}

function readItem() {
  return JSON.parse(items.get(NOTEBOOK_KEY));
}

test("loadSavedWork returns version 1 unchanged", () => {
  writeItem(VERSION_1);
  assert.deepEqual(storage.loadSavedWork(), VERSION_1);
});

test("the save functions write the stored names of version 1", () => {
  const pagePath = "chapters/sandwich.html";
  savedWork.saveResumeLocation({ pagePath, sectionId: "write-it", title: "The sandwich" });
  savedWork.saveProofField("step-a", "selectedLineIds", ["rule", "define"]);
  savedWork.saveProofField("step-a", "isOrderSubmitted", true);
  savedWork.saveProofField("step-b", "stageId", "fill");
  savedWork.saveBlankOption("step-b", "step-b.group.0", "t");
  savedWork.saveProofField("step-b", "isClozeSubmitted", true);
  savedWork.saveProofField("step-b", "draftText", "<b>Group</b> by cluster");
  savedWork.saveProofField("step-b", "checkedCriterionIds", ["group"]);
  savedWork.saveReviewState("signs", { streak: 2, dueDate: "2027-01-08" });

  for (const name of ["place", "proof:step-a", "proof:step-b", "recall:signs"]) {
    assert.deepEqual(readItem()[name], VERSION_1[name], name);
  }
});

test("saveField preserves unknown entries and fields", () => {
  writeItem({ unknownEntry: 1, "proof:exam": { unknownField: 2 } });
  storage.saveField(["proof:exam", "text"], "draft");
  assert.deepEqual(readItem(), {
    unknownEntry: 1,
    "proof:exam": { unknownField: 2, text: "draft" },
  });
});

test("saveField retries a rejected write without undoing another tab's write", () => {
  isStorageFull = true;
  storage.saveField(["proof:exam", "text"], "draft");
  assert.equal(storage.hasPendingWrites(), true);
  assert.equal(savedWork.loadProofState("exam").draftText, "draft");

  isStorageFull = false;
  writeItem({ "proof:exam": { ticks: ["finite"] } });
  storage.saveField(["challenges"], ["empty"]);
  assert.equal(storage.hasPendingWrites(), false);
  assert.deepEqual(readItem()["proof:exam"], { ticks: ["finite"], text: "draft" });
});

test("loadSavedWork drops only the fields that have the wrong type", () => {
  writeItem({
    "proof:exam": { text: "draft", ticks: 5, order: [1], blanks: { a: "t", b: null } },
    "quiz:tie": { answers: { question: { 0: { given: 3, checked: true } } } },
    "recall:rule": { streak: 1, due: "soon" },
    challenges: "empty",
    playground: { texts: [] },
    place: null,
  });
  assert.deepEqual(storage.loadSavedWork(), {
    "proof:exam": { text: "draft", blanks: { a: "t" } },
    "quiz:tie": { answers: { question: {} } },
  });
});

test("saveQuizResponse preserves the responses to other parts and problems", () => {
  const addresses = [ADDRESS, { ...ADDRESS, partIndex: 1 }, { ...ADDRESS, problemId: "other" }];
  for (const [index, address] of addresses.entries()) {
    savedWork.saveQuizResponse(address, { value: String(index), isSubmitted: true });
  }
  const values = addresses.map((address) => savedWork.loadQuizResponse(address).value);
  assert.deepEqual(values, ["0", "1", "2"]);
});

test("loadQuizResponse ignores a migrated response once the prompt is reworded", () => {
  writeItem({ "quiz:quiz": { answers: { question: { 0: { given: "No.", checked: true } } } } });
  savedWork.migrateQuizResponse(ADDRESS);
  assert.deepEqual(savedWork.loadQuizResponse(ADDRESS), { value: "No.", isSubmitted: true });

  const rewordedAddress = { ...ADDRESS, promptHash: "second" };
  savedWork.migrateQuizResponse(rewordedAddress);
  assert.equal(savedWork.loadQuizResponse(rewordedAddress), null);
});
