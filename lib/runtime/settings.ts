import { UserError } from "../errors";

/** An empty variable counts as unset, as in a copied `.env.example`. */
export function setting(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function numberSetting(name: string, fallback: number): number {
  const value = Number(setting(name) ?? fallback);
  if (!Number.isFinite(value) || value < 0)
    throw new UserError(
      "bad_request",
      `${name} must be a number, zero or more, but is "${setting(name)}".`,
    );
  return value;
}

export function switchSetting(name: string, fallback: boolean): boolean {
  const value = setting(name)?.toLowerCase();
  if (value === undefined) return fallback;
  if (["1", "true", "on", "yes"].includes(value)) return true;
  if (["0", "false", "off", "no"].includes(value)) return false;
  throw new UserError("bad_request", `${name} must be true or false, but is "${value}".`);
}
