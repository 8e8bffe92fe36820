import { errorOf } from "./error.js";
import type { Options } from "./options.js";
import type { Whole } from "./results.js";
import { Roll, type Rollable } from "./roll.js";
import { call, isPlainObject, operand, settings, Step } from "./steps.js";

/** Dice that are rolled together, and can be read in other ways than by their total. As a number, it is its total. */
export class Pool extends Roll {
  highest(count: Roll | Whole = 1): Pool {
    return this.#part("highest", count);
  }

  lowest(count: Roll | Whole = 1): Pool {
    return this.#part("lowest", count);
  }

  /** One die of each face. */
  unique(): Pool {
    return this.#part("unique");
  }

  /** Each die of the other pool cancels one equal die. */
  without(other: Roll): Pool {
    return this.#part("without", other);
  }

  /** The dice in sets of at least that many alike. */
  matching(size: Roll | Whole): Pool {
    return this.#part("matching", size);
  }

  /** The dice that pair off with an equal one in the other pool. */
  common(other: Roll): Pool {
    return this.#part("common", other);
  }

  /** A label such as "6, 5, 5". */
  faces(): Roll {
    return this.read("faces");
  }

  /** A label such as "3, 2", for a full house. */
  setSizes(): Roll {
    return this.read("set_sizes");
  }

  sum(): Roll {
    return this.read("sum");
  }

  size(): Roll {
    return this.read("size");
  }

  /** The highest die is the first, and a missing one is 0. */
  nth(rank: Roll | Whole): Roll {
    return this.read("nth", rank);
  }

  /** How many dice show the face, or lie within the bounds. */
  count(which: Whole | string | { atLeast?: Whole; atMost?: Whole }): Roll {
    if (!isPlainObject(which)) return this.read("count", which);
    const bounds = settings("count", which, ["atLeast", "atMost"]);
    if (bounds.every((bound) => bound === null)) throw new TypeError("give a face, or `atLeast`, `atMost` or both");
    return this.checked(new Step("count_between", [operand(this), ...bounds]));
  }

  largestSet(): Roll {
    return this.read("largest_set");
  }

  /** How many faces show at least that many times. */
  sets(size: Roll | Whole): Roll {
    return this.read("sets", size);
  }

  longestRun(): Roll {
    return this.read("longest_run");
  }

  /** Pairs both from the highest down, and counts the pairs that this one wins outright. */
  beats(other: Roll): Roll {
    return this.read("beats", other);
  }

  /** Calls the function now, for each set of faces, highest first. That suits only small pools. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Only the caller knows the faces' type.
  mapFaces<Face extends Whole = number>(change: (faces: Face[]) => Rollable, options: Options = {}): Roll {
    const request = { question: "outcomes", roll: call("size", [this]).listed() };
    const most = (this.bridge.ask("ask", request, options) as number[]).reduce((a, b) => Math.max(a, b), 0);
    return new Roll(this.bridge, new Step("sorted_faces", [operand(this)], most)).map(
      (record: Record<string, Face>) => {
        const [size, ...faces] = Object.values(record);
        return change(faces.slice(0, Number(size)));
      },
      options,
    );
  }

  protected override changed({ operation, detail }: Step): Roll {
    const method = operation === "reroll" && detail ? "rerollOnce" : operation;
    throw errorOf(
      "mistake",
      `\`${method}\` on a pool could be for each die or for the total`,
      `write \`engine.repeat(n, die.${method}(...))\` or \`pool.sum().${method}(...)\``,
    );
  }

  #part(name: string, ...values: unknown[]): Pool {
    return new Pool(this.bridge, call(name, [this, ...values]));
  }
}
