// Rolls as objects. Each records how it was made, and the engine does all the work.
import {
  type Figure,
  figureFrom,
  type Outcome,
  outcomeFrom,
  type RollRow,
  type SentFigure,
  type SentOutcome,
  wholeFrom,
} from "./answers.js";
import type { Bridge } from "./bridge.js";
import type { Options } from "./options.js";
import type { Whole } from "./results.js";
import {
  call,
  Expression,
  fraction,
  isPlainObject,
  operand,
  optional,
  programOf,
  settings,
  Step,
  whole,
} from "./steps.js";

/** A roll, a number, a truth value (1 or 0), a label, or a record of those. */
export type Rollable = Roll | Whole | boolean | string | { readonly [field: string]: Rollable };

function isFraction(value: unknown): boolean {
  return typeof value === "number" && !Number.isInteger(value);
}

/**
 * A random quantity that is not yet computed. It never changes, and needs no freeing.
 * Each use is rolled afresh, so `x.plus(x)` is two rolls.
 */
export class Roll extends Expression {
  /** Rolls come from an `Engine`. */
  constructor(
    protected readonly bridge: Bridge,
    step: Step,
  ) {
    super(step);
  }

  plus(other: Roll | Whole): Roll {
    return this.#with("+", other);
  }

  minus(other: Roll | Whole): Roll {
    return this.#with("-", other);
  }

  times(other: Roll | Whole): Roll {
    return this.#with("*", other);
  }

  /** Rounds down, as dice rules do. For the exact half, use `times(0.5)`. */
  dividedBy(other: Roll | Whole): Roll {
    return this.#with("/", other);
  }

  /** Has the sign of the divisor, unlike `%`. */
  mod(other: Roll | Whole): Roll {
    return this.#with("%", other);
  }

  negated(): Roll {
    return this.#with("negate");
  }

  abs(): Roll {
    return this.read("abs");
  }

  /** The condition that they are equal. A condition is a roll of 1 or 0. */
  eq(other: Rollable): Roll {
    return this.#with("==", other);
  }

  ne(other: Rollable): Roll {
    return this.#with("!=", other);
  }

  lt(other: Roll | Whole): Roll {
    return this.#with("<", other);
  }

  /** A condition. For its chance, use `atMost`. */
  lte(other: Roll | Whole): Roll {
    return this.#with("<=", other);
  }

  gt(other: Roll | Whole): Roll {
    return this.#with(">", other);
  }

  /** A condition. For its chance, use `atLeast`. */
  gte(other: Roll | Whole): Roll {
    return this.#with(">=", other);
  }

  /** Refuses one roll that is tested in two ways, since it would be rolled twice. Use `map` for that. */
  and(other: Roll | boolean): Roll {
    return this.checked(new Step("and", [this, other].map(operand)));
  }

  /** Refuses what `and` does. */
  or(other: Roll | boolean): Roll {
    return this.checked(new Step("or", [this, other].map(operand)));
  }

  not(): Roll {
    return this.#with("not");
  }

  /** Rolls again and adds, on the top value or from `atLeast` up. Without a `depth`, it has no end. */
  explode(how: { atLeast?: Whole; depth?: Whole } = {}): Roll {
    return this.changed(new Step("explode", [operand(this), ...settings("explode", how, ["atLeast", "depth"])]));
  }

  /** Rolls again while it shows one of the outcomes. */
  reroll(...outcomes: (Whole | string)[]): Roll {
    return this.#reroll(outcomes, false);
  }

  /** Rolls again if it shows one of the outcomes, and keeps the second roll. */
  rerollOnce(...outcomes: (Whole | string)[]): Roll {
    return this.#reroll(outcomes, true);
  }

  /** Keeps the total within the bounds. Either may be `undefined`. */
  clamp(low?: Whole, high?: Whole): Roll {
    return this.changed(new Step("clamp", [this, low, high].map(optional)));
  }

  field(name: string): Roll {
    return new Roll(this.bridge, new Step("field", [operand(this)], name));
  }

  /** Calls the function now, for each outcome. That is the way to look at one roll twice. It may return a roll. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Only the caller knows the outcomes' type.
  map<Each extends Outcome = number>(change: (outcome: Each) => Rollable, options: Options = {}): Roll {
    const outcomes = this.#ask("outcomes", options) as SentOutcome[];
    const results = outcomes.map((outcome) => operand(change(outcomeFrom(outcome) as Each)));
    return new Roll(this.bridge, new Step("cases", [operand(this), ...results], outcomes));
  }

  /** Only the outcomes that pass the test, which is called now for each, or that lie within the bounds. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- As for `map`.
  given<Each extends Outcome = number>(
    test: ((outcome: Each) => boolean) | { atLeast?: Whole; atMost?: Whole },
    options: Options = {},
  ): Roll {
    if (typeof test !== "function")
      return this.checked(
        new Step("given_between", [operand(this), ...settings("given", test, ["atLeast", "atMost"])]),
      );
    const outcomes = this.#ask("outcomes", options) as SentOutcome[];
    const passes = outcomes.map((outcome): unknown => test(outcomeFrom(outcome) as Each));
    if (passes.some((each) => typeof each !== "boolean")) throw new TypeError("the test must return true or false");
    return new Roll(this.bridge, new Step("given", [this, ...passes].map(operand), outcomes));
  }

  /** The place of the outcome among those, from 1. */
  rank(...order: (Whole | string)[]): Roll {
    return this.#with("rank", ...order);
  }

  /** The chance that a condition holds. */
  probability(options?: Options): Figure;
  /** The chance of exactly that outcome. For a record, use `eq`. */
  probability(outcome: Roll | Whole | boolean | string, options?: Options): Figure;
  probability(...given: [first?: unknown, options?: Options]): Figure {
    const [first, options = {}] = given;
    if (given.length === 0 || (given.length === 1 && isPlainObject(first)))
      return this.read("P").#figure("value", first ?? {});
    if (first instanceof Roll || isPlainObject(first) || isFraction(first))
      return this.#with("==", first).probability(options);
    return this.#figure("exactly", options, { outcome: operand(first) });
  }

  /** A chance. For the condition, use `gte`. */
  atLeast(outcome: Roll | Whole, options: Options = {}): Figure {
    if (outcome instanceof Roll || isFraction(outcome)) return this.gte(outcome).probability(options);
    return this.#figure("at_least", options, { outcome: whole(outcome) });
  }

  /** A chance. For the condition, use `lte`. */
  atMost(outcome: Roll | Whole, options: Options = {}): Figure {
    if (outcome instanceof Roll || isFraction(outcome)) return this.lte(outcome).probability(options);
    return this.#figure("at_most", options, { outcome: whole(outcome) });
  }

  mean(options: Options = {}): Figure {
    return this.read("mean").#figure("value", options);
  }

  variance(options: Options = {}): Figure {
    return this.read("variance").#figure("value", options);
  }

  /** It is seldom a fraction, so `exact` does not apply. */
  sd(options: Options = {}): Figure {
    return this.read("sd").#figure("value", { ...options, exact: false });
  }

  median(options: Options = {}): Whole {
    return this.quantile(1 / 2, options);
  }

  /** The lowest outcome with that much chance at or below it, for a level from 0 to 1. */
  quantile(level: number, options: Options = {}): Whole {
    const question = new Roll(this.bridge, new Step("call", [operand(this), fraction(level)], ["quantile", []]));
    const found = question.#figure("value", options);
    return found.fraction === undefined || found.fraction.includes("/") ? found.value : wholeFrom(found.fraction);
  }

  /** Every outcome with its chance, in order. Those outside `range`, or too rare to list, are in tails. */
  rows(options: Options = {}): RollRow[] {
    const rows = this.#ask("rows", options) as [SentOutcome, SentFigure][];
    return rows.map(([outcome, chance]) => ({
      outcome: outcomeFrom(outcome) as RollRow["outcome"],
      chance: figureFrom(chance),
    }));
  }

  /** A program in the dice language that means the same. */
  override toString(): string {
    const program = programOf(this);
    return typeof program === "string" ? program : (this.#ask("text", {}) as string);
  }

  /** Without this, `roll + 1` would join text, and `roll > 3` would be false. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "string") return this.toString();
    throw new TypeError("a roll is not a number: use a method such as `plus`, `gt` or `mean`, or `String(roll)`");
  }

  /** Calls a function of the language, with this as its first argument. */
  protected read(name: string, ...values: unknown[]): Roll {
    return new Roll(this.bridge, call(name, [this, ...values]));
  }

  /** For a step that may be refused as unclear, so that the error is thrown where it is written. */
  protected checked(step: Step): Roll {
    const roll = new Roll(this.bridge, step);
    roll.#ask("check", {});
    return roll;
  }

  /** For a step that changes the total. */
  protected changed(step: Step): Roll {
    return this.checked(step);
  }

  #with(operation: string, ...others: unknown[]): Roll {
    return new Roll(this.bridge, new Step(operation, [this, ...others].map(operand)));
  }

  #reroll(outcomes: unknown[], once: boolean): Roll {
    if (outcomes.length === 0 || outcomes.some((each) => typeof each === "boolean" || isPlainObject(each)))
      throw new TypeError("give the outcomes to roll again, as in `reroll(1, 2)` or `rerollOnce(1)`");
    return this.changed(new Step("reroll", [this, ...outcomes].map(operand), once));
  }

  #ask(question: string, options: Options, more: object = {}): unknown {
    return this.bridge.ask("ask", { question, roll: Expression.stepOf(this).listed(), ...more }, options);
  }

  #figure(question: string, options: Options, more: object = {}): Figure {
    return figureFrom(this.#ask(question, options, more) as SentFigure);
  }
}
