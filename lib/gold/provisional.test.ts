import { describe, expect, test } from "vitest";
import { seededRandom } from "../random";
import { scoreDocument } from "../scoring";
import { applyDecisions } from "./decisions";
import { editFor } from "./edits";
import { Printed } from "./printed";
import { draftProvisionally } from "./provisional";
import { reachOf } from "./reach";
import { stakesOf } from "./stakes";

const row = {
  type: "object",
  properties: { item: { type: "string" }, amount: { type: "number" } },
};
const schema = {
  type: "object",
  properties: { name: { type: "string" }, rows: { type: "array", items: row } },
};
const ROWS = Array.from({ length: 20 }, (_, at) => ({
  item: `part number ${at}`,
  amount: 1000.25 + at,
}));
const TEXT = `Acme Ltd\n${ROWS.map(({ item, amount }) => `${item} $${amount.toLocaleString("en-US")}`).join("\n")}`;
const whole = { name: "Acme Ltd", rows: ROWS };
const cutShort = { ...whole, rows: ROWS.slice(0, 12) };
const invented = [1, 2, 3, 4].map((at) => ({ item: `ghost thing ${at}`, amount: 555.5 + at }));

function draft(outputs, { text = undefined, weights = {}, ruledOut = [], from = undefined } = {}) {
  const voices = Object.entries(outputs).map(([name, output]) => ({ name, answer: { output } }));
  return draftProvisionally(from ?? { id: "a", schema, gold: null, rules: [], tags: [] }, {
    voices,
    weights: new Map(voices.map(({ name }) => [name, weights[name] ?? 1])),
    rulebook: "declared",
    printed: text && new Printed(text),
    ruledOut,
  });
}
const goldOf = (outputs, options = {}) => draft(outputs, options).document.gold;

describe("what stands while a question is open", () => {
  test.each([undefined, TEXT])("records that only one of two systems reached", (text) => {
    expect(goldOf({ a: cutShort, b: whole }, { text })).toEqual(whole);
  });

  test("printed records that most systems stopped before, unless they all stopped together", () => {
    const upTo = (end) => ({ ...whole, rows: ROWS.slice(0, end) });
    const outputs = { a: upTo(10), b: upTo(11), c: upTo(12), d: whole };
    expect(goldOf(outputs, { text: TEXT })).toEqual(whole);
    expect(goldOf(outputs)).toEqual(upTo(12));
    expect(goldOf({ a: cutShort, b: cutShort, d: whole }, { text: TEXT })).toEqual(cutShort);
  });

  test("not records that the text lacks, or has only once", () => {
    for (const extra of [invented, ROWS.slice(0, 4)])
      expect(
        goldOf({ a: whole, b: { ...whole, rows: [...ROWS, ...extra] } }, { text: TEXT }).rows,
      ).toHaveLength(20);
  });

  test("a scan's stray text proves nothing", () => {
    expect(goldOf({ a: cutShort, b: whole }, { text: "Scanned with a phone" })).toEqual(whole);
  });

  test("of two values the printed one, or else both", () => {
    const outputs = { a: { ...whole, name: "Acne Limited" }, b: whole };
    expect(draft(outputs, { text: TEXT })).toMatchObject({
      document: { gold: whole },
      ties: new Map(),
    });
    const { document } = draft(outputs);
    for (const output of Object.values(outputs))
      expect(scoreDocument(document, { output }, "declared").valueF1).toBe(1);
  });

  test("three runs of one maker do not outvote two other systems", () => {
    const wrong = { ...whole, name: "Wrong" };
    const outputs = { x1: wrong, x2: wrong, x3: wrong, a: whole, b: whole };
    expect(goldOf(outputs, { weights: { x1: 1 / 3, x2: 1 / 3, x3: 1 / 3 } }).name).toBe("Acme Ltd");
  });

  test("not a record that a person has ruled out", () => {
    const { document: from } = draft({ a: whole, b: whole });
    const outputs = { a: whole, b: { ...whole, rows: [...ROWS, invented[0]] } };
    expect(goldOf(outputs, { from }).rows).toHaveLength(21);
    const ruledOut = [{ field: "rows[]", record: invented[0] }];
    expect(draft(outputs, { from, ruledOut })).toMatchObject({
      document: { gold: whole },
      disputes: [],
    });
  });
});

test("however the questions are decided, each score ends within its range", () => {
  const random = seededRandom("reach");
  const answer = () => ({
    name: random() < 0.5 ? "Acme Ltd" : "Other",
    rows: ROWS.filter(() => random() > 0.15).map((each) =>
      random() < 0.15 ? { ...each, amount: random() } : each,
    ),
  });
  for (let round = 0; round < 40; round++) {
    const outputs = { a: answer(), b: answer(), c: answer() };
    const { document, disputes, ties } = draft(outputs);
    const scoresOn = (each) =>
      Object.values(outputs).map((output) => scoreDocument(each, { output }, "declared"));
    const now = scoresOn(document);
    const stakes = disputes.map((dispute) => ({
      dispute,
      camps: Object.keys(outputs).map((name) =>
        dispute.candidates.findIndex(({ voices }) => voices.includes(name)),
      ),
      tied: ties.get(dispute) ?? [],
    }));
    const { down, up, swing } = reachOf(
      now.map(({ cells }) => cells),
      stakesOf(stakes, [1, 1, 1], "declared").stakes,
    );

    // Every other round goes all one system's way, which is where a bound is tested hardest.
    const sideOf = ({ dispute: { candidates }, camps }) =>
      candidates[round % 2 ? camps[0] : Math.floor(random() * candidates.length)] ?? candidates[0];
    const decisions = stakes.map((stake) => [
      editFor(stake.dispute, sideOf(stake).value, "A test"),
    ]);
    const decided = applyDecisions(document, decisions, "declared", {
      checksSchema: false,
    }).document;
    const moves = scoresOn(decided).map(({ valueF1 }, run) => valueF1 - now[run].valueF1);
    moves.forEach((move, run) => {
      expect(move).toBeLessThanOrEqual(up[run] + 1e-9);
      expect(-move).toBeLessThanOrEqual(down[run] + 1e-9);
      expect(moves[0] - move).toBeLessThanOrEqual(swing[0][run] + 1e-9);
    });
  }
});

test("two spellings of one item in a list of texts make one question", () => {
  const lenders = { type: "array", items: { type: "string" } };
  const names = { type: "object", properties: { lenders } };
  const from = { id: "a", schema: names, gold: null, rules: [], tags: [] };
  const questionsOf = (lists) => {
    const outputs = Object.fromEntries(lists.map((list, at) => [`v${at}`, { lenders: list }]));
    return draft(outputs, { from }).disputes.map(({ kind, candidates }) => [
      kind,
      ...candidates.map(({ value }) => value).sort(),
    ]);
  };
  const full = ["Citibank", "Deutsche Bank AG New York Branch"];
  const short = ["Deutsche Bank AG", "Citibank"];
  expect(questionsOf([full, short, full, short])).toEqual([["wrong value", short[0], full[1]]]);
  expect(questionsOf([full, short, full, ["Citibank"]])).toEqual([
    ["wrong value", short[0], full[1], null],
  ]);
  expect(
    questionsOf([
      ["Citibank", "Fund 2021"],
      ["Citibank", "Fund 2022"],
    ]),
  ).toHaveLength(2);
});
