const SPECIAL: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "–": "--",
  // At the start of a row, these would be read as arguments of the line break before it.
  "[": "{[}",
  "*": "{*}",
};

export const escapeLatex = (text: string) =>
  text.replace(/[\\~^<>|–[*&%$#_{}]/g, (mark) => SPECIAL[mark] ?? `\\${mark}`).replace(/\s+/g, " ");

/** Pairs each character with the word at its position. */
function spell(characters: string, words: string, write: (word: string) => string) {
  const list = words.split(" ");
  return [...characters].map((character, at) => [character, write(list[at]!)] as const);
}

const math = (name: string) => `$\\${name}$`;

/** In the AMS Cyrillic font, which comes with every TeX. The numbers are its slots. */
const cyrillic = (slot: string) => `{\\usefont{U}{wncy}{m}{n}\\symbol{${slot}}}`;

export const CYRILLIC_FONT = [
  "\\DeclareFontFamily{U}{wncy}{}",
  "\\DeclareFontShape{U}{wncy}{m}{n}{<->wncyr10}{}",
];

const LETTERS = new Map([
  ...spell(
    "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    math,
  ),
  ...spell("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "A B E Z H I K M N O P T X $o$", String),
  ...spell(
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЄ",
    "65 66 86 71 68 69 19 17 90 73 18 75 76 77 78 79 80 82 83 84 85 70 72 67 81 88 87 95 89 94 3 16 23 4 5",
    cyrillic,
  ),
  ...spell(
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіє",
    "97 98 118 103 100 101 27 25 122 105 26 107 108 109 110 111 112 114 115 116 117 102 104 99 113 120 119 127 121 126 11 24 31 12 13",
    cyrillic,
  ),
  ...spell("ßæÆœŒøØłŁı§", "ss ae AE oe OE o O l L i S", (name) => `\\${name}{}`),
  ...spell("×±≤≥→·", "times pm leq geq rightarrow cdot", math),
  ...spell("“”‘’—", "`` '' ` ' ---", (mark) => `{${mark}}`),
  // The default font has no straight double quote, and some languages make it a command.
  ['"', "{\\ttfamily\\symbol{34}}"],
]);

const ACCENTS = new Map(
  spell(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
    "` ' ^ ~ = u . \" r H v c",
    String,
  ),
);

function characterToLatex(character: string): string {
  const letter = LETTERS.get(character);
  if (letter) return letter;
  if (/[ -~–]/.test(character)) return escapeLatex(character);
  const [base, ...marks] = [...character.normalize("NFD")] as [string, ...string[]];
  if (marks.length && (/[a-z]/i.test(base) || LETTERS.has(base))) {
    const accent = ACCENTS.get(marks[0]!);
    const takesAccent = accent && /[a-z]/i.test(base);
    return takesAccent ? `\\${accent}{${base}}` : characterToLatex(base);
  }
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return `{[U+${code}]}`;
}

/** Roughly, in ems of Computer Modern, and never less than the truth by much. */
function widthOf(character: string, latex: string): number {
  if (latex.startsWith("{[U+")) return 5.6;
  if (/[ .,:;il()/]/.test(character)) return character === "/" ? 0.5 : 0.33;
  if (/[\d$–a-ln-vx-z]/.test(character)) return 0.53;
  return /[A-LN-VX-Zmw%]/.test(character) ? 0.84 : 1.1;
}

export interface Typeset {
  latex: string;
  /** In ems. */
  width: number;
}

/**
 * Any text as ASCII that LaTeX sets with no package. What its own fonts lack, such as Chinese or an
 * emoji, is written as a code point, so that names stay distinct. A word of more than `breakOver`
 * ems may break anywhere.
 */
export function typeset(text: string, { breakOver = Infinity } = {}): Typeset {
  const words = text
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .split(/\s+/)
    .map((word) => {
      const characters = [...word];
      const parts = characters.map(characterToLatex);
      const width = characters.reduce((sum, each, at) => sum + widthOf(each, parts[at]!), 0);
      const glue = width > breakOver ? "\\allowbreak{}" : "";
      return { latex: parts.join(glue), width };
    });
  return {
    latex: words.map(({ latex }) => latex).join(" "),
    width: words.reduce((sum, { width }) => sum + width, 0.33 * (words.length - 1)),
  };
}
