// The prompt's lines, with Node's editing and history.
import { type CompleterResult, createInterface, type Interface } from "node:readline";

const LAST_WORD = /[^ \t"'(),;+*<>=[\]{}:]*$/;

/** An event is `>` and a line, or a tab and a line to complete. It is empty for Ctrl-C, and at the end. */
export class Lines {
  readonly #editor: Interface;
  readonly #typedAhead: string[] = [];
  #deliver: ((event: string) => void) | undefined;
  #complete: ((words: string[]) => void) | undefined;
  #closed = false;

  constructor(interrupt: () => void) {
    const completer = (line: string, done: (error: null, result: CompleterResult) => void): void => {
      const start = LAST_WORD.exec(line)?.[0] ?? "";
      this.#complete = (words) => {
        done(null, [words.filter((word) => word.startsWith(start)), start]);
      };
      if (!this.#send(`\t${line}`)) this.#complete([]);
    };
    this.#editor = createInterface({ input: process.stdin, output: process.stdout, completer, historySize: 1000 });
    this.#editor.on("line", (line) => {
      if (!this.#send(`>${line}`)) this.#typedAhead.push(`>${line}`);
    });
    this.#editor.on("close", () => {
      this.#closed = true;
      this.#send("");
    });
    this.#editor.on("SIGINT", () => {
      interrupt();
      this.#typedAhead.length = 0;
      if (this.#send("")) for (const name of ["e", "u"]) this.#editor.write(null, { ctrl: true, name });
    });
  }

  read(prompt: string): Promise<string> {
    if (!this.#closed) {
      this.#editor.setPrompt(prompt);
      this.#editor.prompt(true);
    }
    const event = this.#next();
    const typed = this.#typedAhead.shift();
    if (typed !== undefined) process.stdout.write(`${typed.slice(1)}\n`);
    if (typed !== undefined || this.#closed) this.#send(typed ?? "");
    return event;
  }

  /** Answers a tab, and waits for the next event. */
  complete(words: string[]): Promise<string> {
    const event = this.#next();
    this.#complete?.(words);
    return event;
  }

  #next(): Promise<string> {
    return new Promise((resolve) => (this.#deliver = resolve));
  }

  /** False if nothing is waiting for an event. */
  #send(event: string): boolean {
    const deliver = this.#deliver;
    this.#deliver = undefined;
    deliver?.(event);
    return deliver !== undefined;
  }
}
