const words = (list: string) => new Set(list.split(/\s+/));

/** Each full form, then its usual abbreviations. Both become the first abbreviation. */
const ABBREVIATIONS = `corporation:corp incorporated:inc company:co limited:ltd brothers:bros association:assn,assoc
  international:intl national:natl department:dept university:univ institute:inst manufacturing:mfg government:govt
  management:mgmt division:div services:svcs administration:admin engineering:engg laboratory:lab laboratories:labs
  street:st saint:st avenue:ave,av road:rd boulevard:blvd drive:dr doctor:dr lane:ln court:ct place:pl square:sq
  highway:hwy parkway:pkwy terrace:ter circle:cir suite:ste apartment:apt building:bldg floor:fl mount:mt fort:ft
  professor:prof junior:jr senior:sr mister:mr assistant:asst manager:mgr director:dir secretary:secy
  number:no,nr,num volume:vol proceedings:proc conference:conf transactions:trans versus:vs approximately:approx
  january:jan february:feb march:mar april:apr june:jun july:jul august:aug september:sep,sept october:oct
  november:nov december:dec percent:%,pct and:&`;

export const SHORT_WORDS: ReadonlyMap<string, string> = new Map(
  ABBREVIATIONS.split(/\s+/).flatMap((entry) => {
    const [full, ...short] = entry.split(/[:,]/) as [string, string, ...string[]];
    return [full, ...short].map((word) => [word, short[0]] as const);
  }),
);

/** Phrases with a usual abbreviation, longest first where one starts another. */
export const SHORT_PHRASES: ReadonlyMap<string, string> = new Map([
  ["national association", "na"],
  ["limited liability company", "llc"],
  ["limited liability partnership", "llp"],
  ["limited partnership", "lp"],
  ["public limited company", "plc"],
  ["united states of america", "us"],
  ["united states", "us"],
  ["usa", "us"],
  ["united kingdom", "uk"],
  ["european union", "eu"],
  ["doctor of philosophy", "phd"],
  ["bachelor of science", "bs"],
  ["bsc", "bs"],
  ["master of science", "ms"],
  ["msc", "ms"],
  ["bachelor of arts", "ba"],
  ["master of arts", "ma"],
  ["master of business administration", "mba"],
  ["chief executive officer", "ceo"],
  ["chief financial officer", "cfo"],
  ["chief operating officer", "coo"],
  ["chief technology officer", "cto"],
  ["vice president", "vp"],
  ["post office box", "po box"],
  ["fiscal year", "fy"],
  ["per cent", "percent"],
]);

export const NEGATIONS = words("not no never none neither nor cannot without except unless excluding non");

/** Words whose loss leaves a long text saying the same. */
export const FILLERS = words("a an the that which such also of");

/** Short words on which the meaning of a clause turns. */
export const PIVOTS =
  words(`may must shall should will can & or before after prior above below over under more less least most
  only all any each minimum maximum first last one two three four five six seven eight nine ten eleven twelve fifteen
  twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half twice`);

/** Words that mark a text as the name of a thing, in which a single letter is a label and no initial. */
export const NOT_PERSONAL =
  words(`series class tranche type schedule exhibit annex appendix part plan tier grade section term
  phase group unit block building lot form level model option category facility note notes share shares fund vitamin
  zone wing division item table figure bank trust corp corporation inc llc ltd limited company co university the of and`);

export const TITLES = words("dr prof professor mr mrs ms miss mx sir");
export const GENERATIONS = words("jr sr ii iii iv");
