export const words = (list: string) => new Set(list.split(/\s+/));

/** Each full form, then its usual abbreviations. Both become the first abbreviation. */
const ABBREVIATIONS = `corporation:corp incorporated:inc company:co limited:ltd brothers:bros association:assn,assoc
  international:intl national:natl department:dept university:univ institute:inst manufacturing:mfg government:govt
  management:mgmt division:div services:svcs administration:admin engineering:engg laboratory:lab laboratories:labs
  street:st saint:st avenue:ave,av road:rd boulevard:blvd drive:dr doctor:dr lane:ln court:ct place:pl square:sq
  highway:hwy parkway:pkwy terrace:ter circle:cir suite:ste apartment:apt building:bldg floor:fl mount:mt fort:ft
  professor:prof junior:jr senior:sr mister:mr assistant:asst manager:mgr director:dir secretary:secy
  number:no,nr,num volume:vol proceedings:proc conference:conf transactions:trans versus:vs approximately:approx
  january:jan february:feb march:mar april:apr june:jun july:jul august:aug september:sep,sept october:oct
  november:nov december:dec kilograms:kg,kilogram kilometres:km,kilometers pounds:lbs,lb hours:hrs,hr,hour
  minutes:mins technology:tech center:ctr,centre hospital:hosp room:rm holdings:hldgs group:grp plus:+ percent:%,pct and:&`;

export const SHORT_WORDS: ReadonlyMap<string, string> = new Map(
  ABBREVIATIONS.split(/\s+/).flatMap((entry) => {
    const [full, ...short] = entry.split(/[:,]/) as [string, string, ...string[]];
    return [full, ...short].map((word) => [word, short[0]] as const);
  }),
);

/** Words that differ although they have one abbreviation. */
export const SHARED_SHORT_FORMS: ReadonlyMap<string, string> = new Map([
  ["street", "st"],
  ["saint", "st"],
  ["drive", "dr"],
  ["doctor", "dr"],
]);

/** Standing alone, these are abbreviations of other things too: "No", "N/A", "CO", "CT". */
export const AMBIGUOUS_ALONE = words("no na co ct fl mt ft");

/** Words after which a number is a quantity, so that 2.10 is 2.1. */
export const BEFORE_QUANTITY =
  words(`of is was at by total subtotal amount balance price cost fee tax
  rate ratio gpa score weight qty quantity approx approximately about = < > ≤ ≥ ± ~`);

/** Words that a slip of one letter, or a plural, turns into another word. */
export const NEAR_OTHER_WORDS =
  words(`complaint interstate casualty inflection infraction immortality
  uninformed predication unmarried treatise goods damages securities premises news arms customs means
  minutes proceeds savings earnings futures interests works quarters`);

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
  ["b sc", "bs"],
  ["master of science", "ms"],
  ["msc", "ms"],
  ["m sc", "ms"],
  ["bachelor of arts", "ba"],
  ["master of arts", "ma"],
  ["master of business administration", "mba"],
  ["chief executive officer", "ceo"],
  ["chief financial officer", "cfo"],
  ["chief operating officer", "coo"],
  ["chief technology officer", "cto"],
  ["associate professor", "assoc prof"],
  ["research and development", "r & d"],
  ["vice president", "vp"],
  ["post office box", "po box"],
  ["fiscal year", "fy"],
  ["per cent", "percent"],
]);

export const NEGATIONS = words(
  "not no never none neither nor cannot without except unless excluding non nothing hardly rarely seldom",
);

/** Words that say something else when a space parts them. */
export const FUSED = words(
  `notable atypical asymmetric asymmetrical asynchronous asymptomatic amoral apolitical aperiodic acyclic
  nowhere therapist resign resigned recover recovered recreation resent reform release relay`,
);

/** Words whose loss leaves a long text saying the same. */
export const FILLERS = words("a an the this that which such also of &");

/** Short words on which the meaning of a clause turns. */
export const PIVOTS =
  words(`may must shall should will can or before after prior above below over under more less least most
  only all any each minimum maximum last hundred thousand million billion half twice`);

const LABELLED_THINGS = `series class tranche type schedule exhibit annex appendix part plan tier grade section phase group
  unit block building lot form level model option category facility vitamin zone wing division item table figure loan`;

/** Words after which a single letter is a label. */
export const LABELLED = words(LABELLED_THINGS);

/** Words after which 2.10 is not 2.1. */
export const NUMBERED = [
  ...words(`v ver version release section sec clause article art paragraph para chapter rule exhibit schedule annex
    appendix item table figure fig arxiv`),
];

/**
 * Words that mark a text as the name of a thing, in which a single letter is a label and no
 * initial.
 */
export const NOT_PERSONAL =
  words(`${LABELLED_THINGS} term note notes share shares stock common preferred bond bonds loans
  units fund vaccine virus hepatitis tower terminal gate room suite floor street avenue road final heat pool round team
  rating license licence certificate bank trust holdings capital partners corp corporation inc llc ltd limited company
  co university college institute school department the of and lender lenders borrower agent agreement commitment
  senior junior revolving project product program relay heat event lane wing side track route line stage step cohort arm
  income tax data net total gross interest rate credit debt equity cost sales market machine software system systems
  science manager engineer analyst director officer mens womens men women any all each gmbh plc llp motors airlines
  airways industries electric energy foods insurance hotel hospital associates ventures labs media
  pharma global general american united national international cable adapter shirt size series usb`);

/** Whether a word is more likely of the language than a name. */
export const isCommonWord = (word: string) =>
  NOT_PERSONAL.has(word) ||
  /^.{3,}(?:ing|ment|[st]ion|ity|ics?|ogy|ical|ware|ship|ness|ive|ure|ory|ial)$/.test(word);

export const STREETS = words("st ave rd blvd dr ln hwy pkwy");

export const DEGREES = words("phd bs ms ba ma mba");
export const HONOURS = words("phd md esq cpa cfa");

export const COMPASS: ReadonlyMap<string, string> = new Map(
  [
    ...words("north:n south:s east:e west:w northeast:ne northwest:nw southeast:se southwest:sw"),
  ].map((entry) => entry.split(":") as [string, string]),
);

const counted = (list: string, first: number, step: number) =>
  [...words(list)].map((word, at) => [word, first + step * at] as const);

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...counted("zero one two three four five six seven eight nine ten", 0, 1),
  ...counted("eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 11, 1),
  ...counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
  ...counted("first second third fourth fifth sixth seventh eighth ninth tenth", 1, 1),
]);

export const ORDINAL_WORDS = words(
  "first second third fourth fifth sixth seventh eighth ninth tenth",
);

export const STATES: ReadonlyMap<string, string> = new Map(
  `AL alabama, AK alaska, AZ arizona, AR arkansas, CA california, CO colorado, CT connecticut, DE delaware, FL florida,
  GA georgia, HI hawaii, ID idaho, IL illinois, IN indiana, IA iowa, KS kansas, KY kentucky, LA louisiana, ME maine,
  MD maryland, MA massachusetts, MI michigan, MN minnesota, MS mississippi, MO missouri, MT montana, NE nebraska,
  NV nevada, NH new hampshire, NJ new jersey, NM new mexico, NY new york, NC north carolina, ND north dakota, OH ohio,
  OK oklahoma, OR oregon, PA pennsylvania, RI rhode island, SC south carolina, SD south dakota, TN tennessee, TX texas,
  UT utah, VT vermont, VA virginia, WA washington, WV west virginia, WI wisconsin, WY wyoming, DC district of columbia`
    .split(/,\s+/)
    .map((entry) => [entry.slice(0, 2), entry.slice(3)]),
);

export const TITLES = words("dr prof professor mr mrs ms miss mx sir");
export const GENERATIONS = words("jr sr ii iii iv");
