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

test("runs of one minute get names that do not depend on their order", () => {
  const runs = [
    { ...run("A", "", "2026-03-01T10:00:05Z"), id: "00aaaa" },
    { ...run("A", "", "2026-03-01T10:00:05Z"), id: "00bbbb" },
    { ...run("A", "", "2026-03-01T10:00:40Z"), id: "00cccc" },
  ];
  expect(nameRuns(runs)).toEqual([
    "A (2026-03-01 10:00:05, aaaa)",
    "A (2026-03-01 10:00:05, bbbb)",
    "A (2026-03-01 10:00:40)",
  ]);
  expect(nameRuns(runs.toReversed())).toEqual(nameRuns(runs).reverse());
});
