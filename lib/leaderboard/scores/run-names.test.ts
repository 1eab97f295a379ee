import { expect, test } from "vitest";
import { nameRuns } from "./run-names";

const run = (system, label, submittedAt) => ({ system, label, submittedAt });

test("runs of one system are told apart by the least that does it", () => {
  expect(
    nameRuns([
      run("Other", "v9", "2026-03-01T10:00Z"),
      run("A", "v2", "2026-03-01T10:00Z"),
      run("A", "", "2026-03-02T10:00Z"),
      run("A", "v3", "2026-03-03T10:00Z"),
      run("A", "v3", "2026-03-03T11:30Z"),
      run("A", "", null),
    ]),
  ).toEqual([
    "Other",
    "A (v2)",
    "A (2026-03-02)",
    "A (v3, 2026-03-03 10:00)",
    "A (v3, 2026-03-03 11:30)",
    "A (reported)",
  ]);
});

test("runs of one minute still get different names", () => {
  const names = nameRuns([run("A", "", "2026-03-01T10:00Z"), run("A", "", "2026-03-01T10:00Z")]);
  expect(names).toEqual(["A (2026-03-01 10:00, no. 1)", "A (2026-03-01 10:00, no. 2)"]);
});
