import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";

const SSL_REQUEST = 80877103;
const MAX_GREETING_LENGTH = 10_000;
const IDLE = Buffer.from("Z\0\0\0\x05I", "latin1");
const ASK_PASSWORD = Buffer.from("R\0\0\0\x08\0\0\0\x03", "latin1");
const WELCOME = Buffer.concat([Buffer.from("R\0\0\0\x08\0\0\0\0", "latin1"), IDLE]);
const WRONG_PASSWORD = Buffer.from("E\0\0\0\x23SFATAL\0C28P01\0Mwrong password\0\0", "latin1");
const SYNC_AND_ROLLBACK = Buffer.from("S\0\0\0\x04Q\0\0\0\x0dROLLBACK\0", "latin1");

/**
 * Serves the Postgres protocol on a loopback port, behind a password. PGlite has a single session,
 * so one client has it from its first message until the database is idle again, and the others wait
 * in line.
 */
export class Bridge {
  private readonly password = Buffer.from(randomBytes(24).toString("hex"));
  private readonly server = createServer({ noDelay: true }, (socket) => void this.serve(socket));
  private readonly sockets = new Set<Socket>();
  private line: Promise<void> = Promise.resolve();

  constructor(private readonly database: PGlite) {}

  async listen(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `postgresql://postgres:${this.password}@127.0.0.1:${(this.server.address() as AddressInfo).port}/postgres?sslmode=disable`;
  }

  /** Waits for the session, and returns the way to give it up. */
  async takeTurn(): Promise<() => void> {
    const before = this.line;
    let release!: () => void;
    this.line = new Promise((resolve) => (release = resolve));
    await before;
    return release;
  }

  async close(): Promise<void> {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    await this.takeTurn();
  }

  /**
   * PGlite's other raw calls also parse each answer and keep it. Its parts lie in memory that is
   * used again, so they are copied.
   */
  private async execute(messages: Buffer): Promise<Buffer> {
    const parts: Buffer[] = [];
    const onRawData = (part: Uint8Array) => void parts.push(Buffer.from(part));
    await this.database.execProtocolRawStream(messages, { syncToFs: false, onRawData });
    return Buffer.concat(parts);
  }

  private async serve(socket: Socket): Promise<void> {
    this.sockets.add(socket);
    const client = new MessageReader(socket);
    let release: (() => void) | undefined;
    if (await this.admit(socket, client)) {
      for (let batch; (batch = await client.batch());) {
        release ??= await this.takeTurn();
        const reply = await this.execute(batch.bytes);
        socket.write(reply);
        if (!batch.complete || !IDLE.equals(reply.subarray(-IDLE.length))) continue;
        release();
        release = undefined;
      }
    }
    // A client that left in the middle of a transaction.
    if (release) await this.execute(SYNC_AND_ROLLBACK);
    release?.();
    socket.destroy();
    this.sockets.delete(socket);
  }

  private async admit(socket: Socket, client: MessageReader): Promise<boolean> {
    let greeting = await client.message(0, MAX_GREETING_LENGTH);
    if (greeting?.length === 8 && greeting.readInt32BE(4) === SSL_REQUEST) {
      socket.write("N");
      greeting = await client.message(0, MAX_GREETING_LENGTH);
    }
    if (!greeting) return false;
    socket.write(ASK_PASSWORD);
    const given = (await client.message(1, MAX_GREETING_LENGTH))?.subarray(5, -1);
    if (given?.length !== this.password.length || !timingSafeEqual(given, this.password)) {
      await new Promise((resolve) => socket.write(WRONG_PASSWORD, resolve));
      return false;
    }
    socket.write(WELCOME);
    return true;
  }
}

class MessageReader {
  private readonly source: AsyncIterator<Buffer>;
  private buffer: Buffer = Buffer.alloc(0);

  constructor(socket: Socket) {
    this.source = socket.on("error", () => {})[Symbol.asyncIterator]();
  }

  /** A message whose length stands at `lengthAt`, or nothing if the client has gone. */
  async message(lengthAt: number, longest = 1 << 30): Promise<Buffer | undefined> {
    if (!(await this.fill(lengthAt + 4))) return undefined;
    const size = lengthAt + this.buffer.readInt32BE(lengthAt);
    if (size < lengthAt + 4 || size > longest || !(await this.fill(size))) return undefined;
    const message = this.buffer.subarray(0, size);
    this.buffer = this.buffer.subarray(size);
    return message;
  }

  /** Messages up to the next that asks for an answer: a query, a sync or a flush. */
  async batch(): Promise<{ bytes: Buffer; complete: boolean } | undefined> {
    const messages: Buffer[] = [];
    for (let message; (message = await this.message(1));) {
      const type = String.fromCharCode(message[0]!);
      if (type === "X") break;
      messages.push(message);
      if ("QSH".includes(type)) return { bytes: Buffer.concat(messages), complete: type !== "H" };
    }
    return undefined;
  }

  private async fill(size: number): Promise<boolean> {
    const parts = [this.buffer];
    for (let length = this.buffer.length; length < size; length += parts.at(-1)!.length) {
      const next = await this.source.next().catch(() => undefined);
      if (!next || next.done) return false;
      parts.push(next.value);
    }
    if (parts.length > 1) this.buffer = Buffer.concat(parts);
    return true;
  }
}
