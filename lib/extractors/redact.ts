const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;
// Shorter values are placeholders, such as vLLM's "EMPTY", and would be found in ordinary words.
const MIN_SECRET_LENGTH = 8;

interface Keyed {
  key?: string;
  keySetting?: string;
}

/** Blanks out one key. An answer gets no more than this, since other secrets may be plain words. */
export function withoutKey(text: string, { key = "", keySetting = "key" }: Keyed): string {
  return key.length >= MIN_SECRET_LENGTH ? text.replaceAll(key, `[${keySetting}]`) : text;
}

/**
 * Blanks out a run's key and every secret of the environment. Servers and programs echo keys in
 * their errors, and errors end up in files that are published.
 */
export function redact(text: string, own: Keyed = {}): string {
  return Object.entries(process.env)
    .filter(([name]) => SECRET_NAME.test(name))
    .reduce(
      (clean, [keySetting, value]) => withoutKey(clean, { key: value?.trim(), keySetting }),
      withoutKey(text, own),
    );
}
