import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { withScratch } from "../disk/files";
import { toLatex } from "./latex";
import { escapeLatex, typeset } from "./latex-text";

it("writes names as text only", () => {
  expect(escapeLatex("\\input{x} & $#~^ 1–2")).toBe(
    "\\textbackslash{}input\\{x\\} \\& \\$\\#\\textasciitilde{}\\textasciicircum{} 1--2",
  );
  expect(typeset("[τ]é 通🚀").latex).toBe("{[}$\\tau$]\\'{e} {[U+901A]}{[U+1F680]}");
  // A compatibility form must not become a command.
  expect(typeset("＼％").latex).toBe("\\textbackslash{}\\%");
});

const NAMES = [
  "τ-Extract Ωμέγα",
  "Яндекс Извлечение ЖЩЮёїє",
  "通义千问 抽出 추출 🚀👩‍🔬",
  '[a] *b* \\input{x} & $#~^_%<>|"',
  "Łódź naïve Ærø Việt",
  "W".repeat(80),
  "gemini-2.5-flash-lite-preview-09-2025 with a long description of its many settings",
];
const METRICS = ["Word F1", "Page F1", "Completeness", "Valid rate", "Pass rate", "Cost per page"];

const tableOf = (length) => ({
  caption: `${NAMES.slice(0, 5).join(" ")}. Signature ${"declared|scorer:1|".repeat(6)}.`,
  header: ["Rank", "System", "Standing", "Value F1", ...METRICS, "Latency", "Value F1, 95%"],
  textColumns: [1, 2],
  nameColumn: 1,
  rows: Array.from({ length }, (_, at) => [
    String(at + 1),
    NAMES[at % NAMES.length],
    "self-submitted",
    "at least 100.0%",
    ...METRICS.map(() => "$0.00012"),
    "1,200 s",
    "100.0%–100.0%",
  ]),
});

const hasPdflatex = !spawnSync("pdflatex", ["--version"]).error;

describe.skipIf(!hasPdflatex)("with pdflatex installed", () => {
  it.each([
    [7, "10pt"],
    [7, "twocolumn"],
    [200, "10pt"],
  ])("%i rows compile and fit a %s article with no packages", (length, option) =>
    withScratch(async (cwd) => {
      const table = toLatex(tableOf(length));
      writeFileSync(
        join(cwd, "paper.tex"),
        `\\documentclass[${option}]{article}\\begin{document}Text.\n${table}\\end{document}`,
      );
      const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"];
      execFileSync("pdflatex", [...flags, "paper.tex"], { cwd, stdio: "pipe" });
      const log = readFileSync(join(cwd, "paper.log"), "latin1");
      expect(log).toContain("Output written on paper.pdf");
      expect(log.match(/^.*(Overfull|too large|Missing character).*$/gm)).toBeNull();
      expect(table).toContain(`\n${length} & `);
    }),
  );
});
