const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD)$/i;
// Shorter values are placeholders, such as vLLM's "EMPTY", and would be found in ordinary words.
const SHORTEST_SECRET = 8;

/** Servers and programs echo keys in their errors, and errors end up in files that are published. */
export function redact(text: string): string {
  return Object.entries(process.env).reduce((clean, [name, value = ""]) => {
    const secret = value.trim();
    return SECRET_NAME.test(name) && secret.length >= SHORTEST_SECRET ? clean.replaceAll(secret, `[${name}]`) : clean;
  }, text);
}
