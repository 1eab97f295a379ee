import { expect, test } from "vitest";
import { withoutMarks } from "./system-names";

test("a typed name loses whatever looks like a mark, and nothing else", () => {
  for (const mark of ["✓", "✔️", "☑", "✅", "🛡️", "√", "\uf058"])
    expect(withoutMarks(`${mark} Acme ${mark}`)).toBe("Acme");
  for (const name of ["Acme® + Söhne™", "360° AI", "百度", "C++ & Co."])
    expect(withoutMarks(name)).toBe(name);
});
