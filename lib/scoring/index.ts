// All that the rest of the project may use of the scorer.
export { attachCitations, eachCellAt } from "./attach";
export { type Position, type Reading } from "./column";
export { MISTAKES_KEPT } from "./confidence/collector";
export { curveOf, type CurvePoint } from "./confidence/curve";
export { binsOf, measurePool, type Bin } from "./confidence/measure";
export { poolOf, sortedTogether, type ConfidentDocument } from "./confidence/pool";
export { isBlank } from "./declared/blank";
export { isSkipped, matcherFor, scalarMetrics } from "./declared/config";
export { isOtherMember } from "./declared/enum";
export { asText, numberParam } from "./declared/metrics/metric";
export { toleranceAt } from "./declared/metrics/number-tolerance";
export { isSemantic } from "./declared/metrics/registry";
export { momentReadIn, numberReadIn, readAs, reducedIn } from "./declared/read-as";
export { descriptionOf, notationOf, subjectOfBranch, type DeclaredMetric } from "./declared/traits";
export { explainerOf, type Explainer } from "./explain";
export { byFigure, f1Of, figureOf, FIGURES, SCORE_NAMES, type FigureName } from "./figures";
export { envelopeOf, ground, Grounding, hasBox, iou, isPageHit, isWordHit } from "./grounding";
export { addHash, emptyHash, hashNumber, hashValue, saltOf, type Hash } from "./hash";
export { cellsMatch } from "./match";
export { Pairer } from "./pairing/pairer";
export { prepare } from "./prepare";
export * from "./public";
export { declaresMetrics, schemaFaults, subschemas, uncheckedPatterns } from "./schema/check";
export {
  leadsToItself,
  SCORING_KEYWORDS,
  withKeywords,
  type FieldKeywords,
} from "./schema/keywords";
export { mapSchemas } from "./schema/map";
export {
  branchesOfType,
  followReference,
  propertiesOf,
  rootBranches,
  unwrapSchema,
  type Branch,
} from "./schema/resolve";
export { Validator } from "./schema/validate";
export { foldAccents, foldCase } from "./text/fold";
export {
  asShape,
  childrenOf,
  Dictionary,
  eachCell,
  Group,
  List,
  type Cell,
  type Shaped,
  type Tree,
} from "./tree";
export { NORMALIZERS } from "./unified/normalizers";
export { AMBIGUOUS } from "./values/ambiguous";
export { MONTHS } from "./values/calendar";
export { dateOrderIn, readDay, type DateOrder } from "./values/date";
export { readMoment, type Moment } from "./values/moment";
export { decimalMarksIn, readNumber, type DecimalMark } from "./values/number";
export { readTime, type Time } from "./values/time";
export { Walk, type Decisions } from "./walk";
export { ROUNDING, Work } from "./work";
