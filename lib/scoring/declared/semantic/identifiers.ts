import { foldCharacters } from "./characters";
import { digitsOf } from "./currencies";
import type { Subject } from "./subject";

const EMAIL = /^[^\s@]{1,64}@[^\s@]{1,255}$/;
const WEB =
  /^(?<scheme>https?:\/\/)?(?<www>www\.)?(?<host>(?:[\w-]{1,63}\.){1,9}[a-z]{2,24}(?::\d{1,5})?)(?<path>[/?#]\S*)?$/i;
const USUAL_DOMAIN = /\.(?:com|org|net|edu|gov|io|de|uk|fr)$/i;

/** The one form of an email or web address, in which every mark counts, and a path's case too. */
export function onlineAddress(source: string): string | undefined {
  if (!/@|\.[a-z]{2}/i.test(source)) return undefined;
  const text = source.trim();
  if (EMAIL.test(text)) return text.toLowerCase();
  const { scheme, www, host, path = "" } = WEB.exec(text)?.groups ?? {};
  if (!host || !(scheme || www || USUAL_DOMAIN.test(host))) return undefined;
  return host.toLowerCase() + path.replace(/\/$/, "");
}

const PHONE = /^\+?(?:\d{1,3}[ .-]?)?(?:\(\d{2,4}\)|\d{3})[ .-]?\d{3,4}[ .-]?\d{4}$/;
/** A tax number, an ISBN or the like. It has more digits than a date or a range of years. */
const IDENTIFIER = /^(?!\d{4}-\d\d-\d\d\b)\+?\d(?:[ -]?\d){8,33}$/;
const DECIMAL_OR_RANGE = /^\+?\d+\.\d+$|^\d+00-[1-9]\d*00$/;
const MAX_LENGTH = 70;

/** The spellings of a long number whose grouping says nothing. */
export function digitSpellings(source: string): string[] {
  if (source.length > MAX_LENGTH || /[a-z]/i.test(source)) return [];
  const text = foldCharacters(source);
  if (!(IDENTIFIER.test(text) || PHONE.test(text)) || DECIMAL_OR_RANGE.test(text)) return [];
  const digits = digitsOf(text);
  // North America's calling code is often left out.
  const hasCode = digits.length === 11 && /^\+1|^1\D+\d{3}\D+\d{3}\D\d{4}$/.test(text);
  return (hasCode ? [digits, digits.slice(1)] : [digits]).map((each) => `digits ${each}`);
}

/** An IBAN or a VAT number, which any field may hold. */
const COUNTRY_AND_DIGITS = /^[A-Z]{2}(?=(?:[A-Z ]*\d){8})[A-Z\d ]+$/i;
const CODE = /^(?=(?:\D*\d){5})[A-Z\d ./-]+$/i;

/** The spelling of an account's number, or of a long code, in which spaces say nothing. */
export function accountSpellings(source: string, subject: Subject | undefined): string[] {
  if (source.length > MAX_LENGTH) return [];
  const text = foldCharacters(source);
  const isAccount =
    subject === "code" ? CODE.test(text) : /^..\s?\d/.test(text) && COUNTRY_AND_DIGITS.test(text);
  return isAccount ? [`account ${text.replaceAll(" ", "").toLowerCase()}`] : [];
}
