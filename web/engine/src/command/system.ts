// Node's answers to cli/system/node.cpp. Each takes a word and some bytes, and throws if it fails.
import { type BigIntStats, createReadStream, fstatSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isatty } from "node:tty";
import { getSystemErrorMap } from "node:util";

import { Lines } from "./lines.js";
import { writeFile, writeStream } from "./writing.js";

type Answer = string | Buffer | undefined;
type System = Record<string, (word: string, bytes: Buffer) => Answer | Promise<Answer>>;

export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
  return cause.charAt(0).toUpperCase() + cause.slice(1);
}

function listOf(items: unknown[]): string {
  return items.map((item) => `${String(item)}\0`).join("");
}

function factsIn(file: BigIntStats): string {
  return listOf([file.isFile(), BigInt.asUintN(64, file.dev), BigInt.asUintN(64, file.ino)]);
}

async function read(path: string, most: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    parts.push(part);
    if ((size += part.length) > most) break;
  }
  return Buffer.concat(parts);
}

export function systemFor(interrupt: () => void): System {
  let lines: Lines | undefined;
  return {
    arguments: () => listOf(process.argv.slice(2)),
    environment: (name) => process.env[name],
    pause: (milliseconds) => setTimeout(Number(milliseconds), undefined),
    columns: (stream) => {
      if (!isatty(Number(stream))) return "";
      return String((stream === "2" ? process.stderr : process.stdout).columns || 0);
    },
    facts: (path) => factsIn(statSync(path, { bigint: true })),
    factsOfInput: () => factsIn(fstatSync(0, { bigint: true })),
    resolved: (path) => realpathSync(path),
    withSlashes: (path) => path.replaceAll(sep, "/"),
    read: (path, most) => {
      if (lines && path === "-") throw new Error("the prompt is reading it");
      return read(path, Number(most.toString()));
    },
    write: (stream, bytes) => writeStream(Number(stream), bytes),
    writeFile,
    catchInterrupts: () => {
      lines = new Lines(interrupt);
      return "";
    },
    readLine: (prompt) => lines?.read(prompt),
    complete: (words) => lines?.complete(words.split("\n").slice(0, -1)),
  };
}
