import { expect, it } from "vitest";
import { withAdded } from "./dropped-files";

const picked = (file, ...names) => names.map((name) => ({ name, file }));

it("replaces a file by its name, also inside a folder if only one has that name", () => {
  const chosen = picked("old", "run/a.json", "run/x/b.json", "run/y/b.json", "c.json");
  expect(withAdded(chosen, picked("new", "a.json", "b.json", "c.json"))).toEqual([
    ...picked("new", "run/a.json"),
    ...picked("old", "run/x/b.json", "run/y/b.json"),
    ...picked("new", "c.json", "b.json"),
  ]);
});

it("replaces a folder whole, so that files that were removed from it go", () => {
  const chosen = picked("old", "run/a.json", "run/a (1).json", "other/b.json", "c.json");
  expect(withAdded(chosen, picked("new", "run/a.json"))).toEqual([
    ...picked("old", "other/b.json", "c.json"),
    ...picked("new", "run/a.json"),
  ]);
});
