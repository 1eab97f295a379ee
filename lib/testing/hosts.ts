import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import yazl from "yazl";
import { listPath, type SourceFile } from "../formats/disk/files";

const HUB = /^(?:\/api)?\/datasets\/([^/]+\/[^/]+)\/(revision|tree|resolve)\/[^/]+\/?(.*)$/;
const GITHUB = /^\/repos\/([^/]+\/[^/]+)\/(commits|git\/trees|zipball|contents)\/(.*)$/;

export const COMMIT = "abc1234".padEnd(40, "0");

const blobOf = ({ path }: SourceFile) =>
  createHash("sha1").update(readFileSync(path)).digest("hex");

/**
 * Stands in for Hugging Face and GitHub on loopback. The repository `owner/name` is that folder
 * inside `root`, as it is at each request. A folder `owner/name@1234567` is that earlier commit.
 */
export async function startHosts(root: string) {
  /** Each file or archive that was sent, as `owner/name/path`. */
  const sent: string[] = [];

  async function answer({ url }: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const address = decodeURIComponent(url!.split("?")[0]!);
    const [, repository = "", what, path = ""] = HUB.exec(address) ?? GITHUB.exec(address) ?? [];
    const isFile = what === "resolve" || what === "contents";
    const earlier = join(root, `${repository}@${path.slice(0, 7)}`);
    const isEarlier = !isFile && existsSync(earlier);
    const place = isEarlier ? earlier : join(root, repository, isFile ? path : "");
    const files = repository ? await listPath(place).catch(() => []) : [];
    const json = (value: unknown) => response.end(JSON.stringify(value));
    const missing = () => response.writeHead(404).end();
    if (!files.length) return missing();
    if (what === "revision") return json({ sha: COMMIT });
    if (what === "commits") return response.end(isEarlier ? path.padEnd(40, "0") : COMMIT);
    if (what === "tree") {
      const inside = files.filter(({ name }) => !path || name.startsWith(`${path}/`));
      if (!inside.length) return missing();
      return json(
        inside.map((file) => ({
          type: "file",
          path: file.name,
          size: file.size,
          oid: blobOf(file),
        })),
      );
    }
    if (what === "git/trees")
      return json({
        tree: files.map((file) => ({
          type: "blob",
          path: file.name,
          size: file.size,
          sha: blobOf(file),
        })),
      });
    if (what === "zipball") {
      sent.push(`${repository}/archive`);
      const zip = new yazl.ZipFile();
      for (const file of files) zip.addFile(file.path, `owner-name-abc1234/${file.name}`);
      zip.end();
      return zip.outputStream.pipe(response);
    }
    sent.push(`${repository}/${path}`);
    return createReadStream(place).pipe(response);
  }

  const server = createServer((request, response) => void answer(request, response));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    env: { HF_ENDPOINT: url, GITHUB_API_URL: url, HF_TOKEN: "", GITHUB_TOKEN: "" },
    sent,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
