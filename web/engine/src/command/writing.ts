// Writing without losing what was there.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";

/** As a shell reports a command whose reader has gone. */
const BROKEN_PIPE = 141;

export function writeStream(descriptor: number, bytes: Buffer): Promise<undefined> {
  const stream = descriptor === 2 ? process.stderr : process.stdout;
  // The callback has the error too.
  if (stream.listenerCount("error") < 2) stream.on("error", () => undefined);
  return new Promise((resolve, reject) => {
    stream.write(bytes, (error?: NodeJS.ErrnoException | null) => {
      if (error?.code === "EPIPE") process.exit(BROKEN_PIPE);
      if (error) reject(error);
      else resolve(undefined);
    });
  });
}

/** Writes a new file, which then takes the place of the old one. False if it could not be like that one. */
function replace(target: string, bytes: Buffer, old?: fs.BigIntStats): boolean {
  const spare = join(dirname(target), `.oddsmith-${randomUUID()}`);
  let file: number | undefined;
  try {
    file = fs.openSync(spare, "wx", old ? 0o600 : 0o666);
    if (old) {
      fs.fchownSync(file, Number(old.uid), Number(old.gid));
      fs.fchmodSync(file, Number(old.mode) & 0o777);
    }
    fs.writeFileSync(file, bytes);
    fs.fsyncSync(file);
    fs.renameSync(spare, target);
    return true;
  } catch (error) {
    if (file !== undefined) fs.rmSync(spare);
    if (old && ["EACCES", "EPERM", "EROFS", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return false;
    throw error;
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}

/** The part that lies past the old end goes first, so that a full disk is met while the old text is whole. */
function overwrite(path: string, bytes: Buffer, oldSize: number): void {
  try {
    fs.appendFileSync(path, bytes.subarray(oldSize));
  } catch (error) {
    fs.truncateSync(path, oldSize);
    throw error;
  }
  fs.writeFileSync(path, bytes.subarray(0, oldSize), { flag: "r+" });
  fs.truncateSync(path, bytes.length);
}

function writeRegular(path: string, bytes: Buffer, old?: fs.BigIntStats): void {
  if (old) {
    fs.accessSync(path, fs.constants.W_OK);
    if (old.nlink > 1 || !replace(fs.realpathSync(path), bytes, old)) overwrite(path, bytes, Number(old.size));
  } else if (fs.lstatSync(path, { throwIfNoEntry: false })) {
    fs.writeFileSync(path, bytes); // A link to a file that is not there yet.
  } else {
    replace(path, bytes);
  }
}

export async function writeFile(path: string, bytes: Buffer): Promise<undefined> {
  const old = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  for (const descriptor of [1, 2]) {
    const held = fs.fstatSync(descriptor, { bigint: true });
    if (old && old.ino !== 0n && held.dev === old.dev && held.ino === old.ino) return writeStream(descriptor, bytes);
  }
  if (old && (!old.isFile() || path.startsWith("/dev/fd/"))) {
    await fs.promises.appendFile(path, bytes);
    return;
  }
  // While there is a listener, a signal waits for the code below to finish.
  const signals = ["SIGINT", "SIGTERM"] as const;
  const end = (signal: NodeJS.Signals): unknown => process.kill(process.pid, signal);
  if (process.listenerCount("SIGTERM") === 0) for (const signal of signals) process.once(signal, end);
  writeRegular(path, bytes, old);
  return;
}
