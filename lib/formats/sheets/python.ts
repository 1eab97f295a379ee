const TOKEN = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|\b(?:True|False|None|nan)\b/gs;
const WORDS: Record<string, string> = { True: "true", False: "false", None: "null", nan: "null" };
const ESCAPES: Record<string, string> = { '"': '\\"', "\\'": "'", "\\x": "\\u00" };

/** pandas writes a list or a dict into a cell as Python prints it. JSON stays as it is. */
export const fromPython = (text: string) =>
  text.replace(TOKEN, (token, quoted?: string) =>
    quoted === undefined
      ? (WORDS[token] ?? token)
      : `"${quoted.replace(/\\.|"/gs, (escape) => ESCAPES[escape] ?? escape)}"`,
  );
