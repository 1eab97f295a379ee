/**
 * Table 5 of arXiv 2602.12247: fields passed. It divides by every schema key, so it cannot be
 * ranked beside scores computed here.
 */
export const CONTEXTUAL_TABLE = {
  source: "table 5 of arXiv 2602.12247",
  link: "https://arxiv.org/abs/2602.12247",
  columns: [
    { name: "Valid", of: 35 },
    { name: "Credit", of: 130 },
    { name: "Research", of: 96 },
    { name: "Résumés", of: 217 },
    { name: "Sports", of: 60 },
    { name: "10-K/Q", of: 2583 },
    { name: "All fields", of: 3086 },
  ],
  rows: [
    { system: "Gemini 3 Flash", counts: [25, 111, 46, 45, 11, 0, 213] },
    { system: "Gemini 3 Pro", counts: [21, 110, 5, 46, 8, 0, 169] },
    { system: "GPT-5.2", counts: [21, 105, 6, 43, 8, 0, 162] },
    { system: "GPT-5", counts: [13, 113, 0, 8, 2, 0, 123] },
    { system: "Claude Sonnet 4.5", counts: [15, 0, 47, 46, 8, 0, 101] },
    { system: "Claude Opus 4.5", counts: [12, 0, 16, 52, 8, 0, 76] },
  ],
};
