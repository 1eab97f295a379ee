import { expect, test } from "vitest";
import { CELL_LAYOUT, explainerOf, scoreDocument } from "../../scoring";
import { traceFormat } from "../../store/formats";
import { packJson } from "../../store/packing";
import { replay } from "./replay";

const schema = { type: "object", properties: { a: { type: "string" }, b: { type: "string" } } };
const document = { schema, gold: { a: "1", b: "2" }, rules: [] };
const answer = { output: { a: "1", b: "3" } };
const trace = {
  ...scoreDocument(document, answer, "unified").trace,
  judged: [],
  layout: CELL_LAYOUT,
};

function verdictsOf(stored) {
  const verdicts = [];
  replay(explainerOf(document, "unified"), { answer, trace: stored }, ({ verdict }) =>
    verdicts.push(verdict),
  );
  return verdicts;
}

test("an old trace gives the verdicts that it stored, whatever today's scorer would say", () => {
  const stored = traceFormat.unpack(packJson({ partners: [], correct: [0, 1], judged: [] }));
  expect(verdictsOf(stored)).toEqual(["wrong", "correct"]);
});

test.each([{ layout: CELL_LAYOUT + 1 }, { correct: [1] }])(
  "a trace of other cells is refused: %o",
  (change) => {
    expect(() => verdictsOf({ ...trace, ...change })).toThrow(/Another scorer/);
  },
);

test("a value from a newer release is not read as an older one", () => {
  expect(() => traceFormat.unpack(packJson({ ...trace, $version: 99 }))).toThrow(/newer release/);
});
