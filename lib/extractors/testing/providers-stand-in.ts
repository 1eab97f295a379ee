// Every model and every service at once, for a site to be pointed at.
import type { Json, JsonObject } from "../../json/value";
import { PROVIDER_NAMES } from "../models/name";
import { PROVIDERS } from "../models/providers";
import { SERVICES } from "../services";
import { fillIn } from "./fill-in";
import { startServiceStandIn } from "./service-stand-in";
import { STAND_IN_KEY, startStandIn, type StandInRequest } from "./stand-in";

export interface Reading {
  /** Such as `openai` or `reducto`. */
  provider: string;
  /** The document as it was sent. */
  file: Buffer;
  /** All else that was sent with it. */
  request: string;
}

export interface Play {
  /** The answer in the shape of the benchmark's own schema, or as text why the document fails. */
  answer(reading: Reading): Json;
  /** A model's answer, and each of a service's, waits for this. */
  wait?(provider: string): Promise<unknown> | undefined;
  /** Services' jobs stay running. */
  isSlow?: boolean;
}

/** Each provider's protocol has the file in another place, and always as base64. */
function fileIn({ body, text }: StandInRequest): Buffer {
  const [, data] =
    /"(?:data|file_data|image_url|url)":"(?:data:[^,"]*,)?([^"]*)"/.exec(JSON.stringify(body)) ??
    [];
  if (data) return Buffer.from(data, "base64");
  return Buffer.from(/<document>\n(.*)\n<\/document>/s.exec(text)?.[1] ?? text);
}

/** `env` gives a site every address, and no key. The key that works is `STAND_IN_KEY`. */
export async function startProviders(play: Play) {
  /** All that was paid for. */
  const bought: Reading[] = [];
  const buy = (reading: Reading) => {
    bought.push(reading);
    return play.answer(reading);
  };

  const models = await startStandIn(async (request) => {
    const { provider, headers, body } = request;
    const key = String(headers.authorization ?? headers["x-api-key"] ?? headers["x-goog-api-key"]);
    if (!key.includes(STAND_IN_KEY)) return { status: 401, message: `Incorrect API key: ${key}` };
    const answer = buy({ provider, file: fileIn(request), request: JSON.stringify(body) });
    await play.wait?.(provider);
    if (typeof answer === "string") return { status: 400, message: answer };
    return { text: JSON.stringify(answer) };
  });
  const services: Record<string, Awaited<ReturnType<typeof startServiceStandIn>>> = {};
  for (const provider of SERVICES.keys())
    services[provider] = await startServiceStandIn(provider, {
      answer({ file, schema, instructions }) {
        const request = JSON.stringify({ schema, instructions });
        const answer = buy({ provider, file: file!.bytes, request });
        return typeof answer === "string"
          ? answer
          : (fillIn(schema as JsonObject, answer) as JsonObject);
      },
      isSlow: () => !!play.isSlow,
      fault: async () => void (await play.wait?.(provider)),
    });

  const env: Record<string, string> = { EXTRACTBENCH_POLL_SECONDS: "0.1" };
  const providers = [
    ...PROVIDER_NAMES.map((name) => ({ ...PROVIDERS[name], url: models.url })),
    ...[...SERVICES].map(([name, service]) => ({ ...service, url: services[name]!.url })),
  ];
  for (const { urlSetting, keySettings, url } of providers) {
    env[urlSetting] = url;
    for (const name of keySettings) env[name] = "";
  }
  const servers = [models, ...Object.values(services)];
  const close = async () => void (await Promise.all(servers.map((server) => server.close())));
  return { env, bought, models, services, close };
}
