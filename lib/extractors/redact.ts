const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;
// Shorter values are placeholders, such as vLLM's "EMPTY", and would be found in ordinary words.
const MIN_SECRET_LENGTH = 8;

/**
 * Servers and programs echo keys in their errors, and errors end up in files that are published.
 */
export function redact(text: string): string {
  return Object.entries(process.env).reduce((clean, [name, value = ""]) => {
    const secret = value.trim();
    return SECRET_NAME.test(name) && secret.length >= MIN_SECRET_LENGTH
      ? clean.replaceAll(secret, `[${name}]`)
      : clean;
  }, text);
}
