import { expect, test } from "vitest";
import { outlookOf } from "./outlook";

const run = (id, correct) => ({
  id,
  cells: new Map([["d", { correct, expected: 10, predicted: 10 }]]),
});

/** The first camp's value stands. */
const question = (id, camps, more) => ({
  id,
  document: "d",
  stake: {
    field: id,
    camps: camps.map((runs) => ({ runs, cells: 1 })),
    standing: 0,
    credited: [0],
    within: [],
    ...more,
  },
});

const order = ({ groups }) =>
  groups.map(({ questions, isDecisive }) => [questions[0].id, isDecisive]);

test("only what parts the leader from a rival within reach could change the winner", () => {
  const questions = [question("far", [["a", "b"], ["c"]]), question("near", [["a", "c"], ["b"]])];
  expect(order(outlookOf([run("a", 10), run("b", 8), run("c", 5)], questions))).toEqual([
    ["near", true],
    ["far", false],
  ]);
  expect(outlookOf([run("a", 10), run("b", 7), run("c", 5)], questions).decisive).toBe(0);
});

test("no winner is called safe while some disagreements are not listed", () => {
  const questions = [question("one", [["a"], ["b"]], { isPartial: true })];
  expect(outlookOf([run("a", 10), run("b", 1)], questions).decisive).toBe(1);
});

test("a record that is ruled out takes the questions inside it away", () => {
  const record = question("record", [["a"], ["b"]], { isRecord: true, number: 0 });
  const inside = question("inside", [["a"], ["b"]], { within: [0] });
  const after = (cells) =>
    outlookOf(
      [run("a", 10), run("b", 9)],
      [{ ...record, outcome: { credited: [], cells } }, inside],
    );
  expect([after(0).open, after(1).open]).toEqual([0, 1]);
});
