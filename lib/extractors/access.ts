import { UserError } from "../errors";
import { setting } from "../runtime/settings";

/** Where a provider's key and address are found. */
export interface AccessSettings {
  /** The first that is set is used. */
  keySettings: string[];
  urlSetting: string;
  /** Without one, the provider is the user's own server, which may need no key. */
  defaultUrl?: string;
}

export interface AccessOptions {
  /** With one, no key of the environment is used. */
  key?: string;
  baseUrl?: string;
}

export interface Access {
  key?: string;
  /** The setting that the key came from, to name when it is refused. */
  keySetting?: string;
  url: string;
}

/** The address to which documents would go. An address with no path gains the default's. */
export function addressOf(settings: AccessSettings, { baseUrl }: AccessOptions) {
  const { urlSetting, defaultUrl } = settings;
  const address = baseUrl ?? setting(urlSetting) ?? defaultUrl;
  if (!address) return undefined;
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new UserError(
      "bad_input",
      `${urlSetting} or --base-url must be an http or https address with no password or query, such as http://127.0.0.1:8000/v1.`,
    );
  const usualPath = defaultUrl ? new URL(defaultUrl).pathname : "/v1";
  return (url.origin + (url.pathname === "/" ? usualPath : url.pathname)).replace(/\/$/, "");
}

/** Who receives the documents: the provider's maker, unless the address is another's. */
export function recipientOf(maker: string, settings: AccessSettings, options: AccessOptions) {
  const address = addressOf(settings, options);
  return !address || address === settings.defaultUrl ? maker : new URL(address).host;
}

/** Finds the key and the address. It sends nothing. */
export function findAccess(name: string, settings: AccessSettings, options: AccessOptions): Access {
  const { keySettings, urlSetting, defaultUrl } = settings;
  const keySetting =
    options.key === undefined ? (keySettings.find(setting) ?? keySettings[0]) : undefined;
  const key = keySetting ? setting(keySetting) : options.key?.trim();
  const url = addressOf(settings, options);
  if (!url)
    throw new UserError("bad_input", `Set ${urlSetting} in the environment to use ${name}.`);
  if (!key && defaultUrl)
    throw new UserError(
      "bad_input",
      keySetting ? `Set ${keySetting} in the environment to use ${name}.` : `${name} needs a key.`,
    );
  if (key && /[^!-~]/.test(key))
    throw new UserError(
      "bad_input",
      `${keySetting ?? "The key"} holds a space or a character that no key has. Copy it again.`,
    );
  return { key, keySetting, url };
}
