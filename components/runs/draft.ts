// What has been typed into the form. It holds no key, so the tab may keep it.
import { useEffect, useState } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Offer, Provider } from "@/lib/paid-runs/catalog";
import type { RunView } from "@/lib/paid-runs/read";
import type { Setup } from "@/lib/paid-runs/setup";

const NUMBERS = ["inputPrice", "outputPrice", "pagePrice", "temperature"] as const;
export type NumberName = (typeof NUMBERS)[number];

export interface Row extends Omit<Setup, "instructions" | NumberName> {
  /** It stays the same while the system is renamed. */
  key: string;
  isTicked: boolean;
  /** As they were typed. */
  numbers: Partial<Record<NumberName, string>>;
}

export interface Draft {
  rows: Row[];
  instructions: string;
  /** Until one is typed, it follows the bill. */
  cap?: string;
  /** Empty for a typical one. */
  trial: string;
  publish: boolean;
}

/** A provider, and the key that the viewer has for it without typing one. */
export interface Payee extends Pick<Provider, "id" | "name" | "recipient" | "kind" | "gives"> {
  savedEnding: string | null;
  hasSiteKey: boolean;
}

export interface TypedKey {
  key: string;
  saveKey: boolean;
}

export const payeeOf = (payees: Payee[], { extractor }: Pick<Row, "extractor">) =>
  payees.find(({ id }) => id === extractor.split(":", 1)[0]);

export function rowOfOffer({ extractor, title }: Omit<Offer, "isFeatured">, suffix: string): Row {
  const system = title.slice(0, 100 - suffix.length) + suffix;
  return { key: `${extractor} ${system}`, extractor, system, isTicked: false, numbers: {} };
}

export function rowOfRun({ setup, trial }: RunView): Row {
  const { extractor, system, citations, confidence, structured } = setup;
  const numbers = Object.fromEntries(NUMBERS.map((name) => [name, String(setup[name] ?? "")]));
  const row = { extractor, system, citations, confidence, structured, numbers };
  return { ...row, key: `${extractor} ${system}`, isTicked: trial !== null };
}

export function setupOf(row: Row) {
  const { extractor, system, citations, confidence, structured, retryFailed, afresh } = row;
  const typed = NUMBERS.filter((name) => row.numbers[name]?.trim());
  const numbers = Object.fromEntries(typed.map((name) => [name, Number(row.numbers[name])]));
  const options = { citations, confidence, structured, retryFailed, afresh };
  return { extractor, system, ...options, ...numbers };
}

/** These rows, and those of the others that they do not have. */
export function withRows(rows: Row[], others: Row[]): Row[] {
  const all = [...rows];
  for (const row of others)
    if (!all.some(({ key, system }) => key === row.key || system === row.system)) all.push(row);
  return all;
}

/** It outlasts a reload, and a visit to another page. */
export function useDraft(name: string, first: Draft) {
  const [draft, setDraft] = useState(first);
  const [isRestored, setRestored] = useState(false);
  if (useHydrated() && !isRestored) {
    const kept = JSON.parse(sessionStorage.getItem(name) ?? "null") as Draft | null;
    setRestored(true);
    if (kept) setDraft({ ...kept, rows: withRows(kept.rows, first.rows) });
  }
  useEffect(() => {
    if (isRestored) sessionStorage.setItem(name, JSON.stringify(draft));
  }, [name, draft, isRestored]);
  const change = (changes: Partial<Draft>) => setDraft((was) => ({ ...was, ...changes }));
  return [draft, change] as const;
}
