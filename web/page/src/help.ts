import { make } from "./dom";
import { showDialog } from "./messages";

const LINES: [written: string, means: string][] = [
  ["2d6 + 3, d%, 4dF", "Rolls, between commas or on their own lines, are compared"],
  ["4d6 drop lowest", "Or 4d6kh3, to keep the highest three; kl keeps the lowest"],
  ["d20 + 5 with advantage", "Or disadvantage"],
  ["3d6!", "Explode without end. !>=5 sets the faces, and !! adds them into one die"],
  ["2d6 reroll 1s once", "Or 2d6ro1; rr1 repeats"],
  ["8d10cs>=7", "Count the dice that pass"],
  ["d{2, 3, 3, 4}", "A die with your own faces, which can be labels in double quotes"],
  ['2d6 as "Greatsword"', "Name a roll"],
  ["P(d20 + 5 >= 15)", "A chance. Also mean, sd, median and quantile"],
  ["P(2d6 in {7, 11})", "One roll, tested against several values or a range such as 2..5"],
  ["if chance(30%) then d8 else 0", "Something that happens so often"],
  ["let r = d6 in r * r", "Roll once, and use the result twice"],
  ["if d20 >= 11 then 2d6 else 0", "Decide by a roll"],
  ["match(d100, 1..50: 0, <=90: d6, else: 10)", "A table of results"],
  ["let r = 2d6; P(r == 12 given r >= 10)", "A chance among some of the cases"],
  [
    "def hit = d8 + 3; hit + hit",
    'Define a roll, which is rolled afresh at each use. import "Name" gives those of a saved program',
  ],
  ["largest_set(5d6)", "Read a pool. Also count, highest, nth, sets and longest_run"],
  ["deal(5, d13, copies: 4)", "Draw cards"],
  ["assert mean(2d6) == 7", "Say so if this does not hold"],
  ["n d(sides)", "Such names get sliders, or several values under Vary, as in n=1..4 sides=6,8"],
  ['@input n "Dice", count; @roll "Pool"; def hits(n) = n d6cs>=5; hits(4)', "Give a roll a form, under Pick a game"],
  ["output [highest 3 of 4d6]", "AnyDice programs run unchanged"],
];

export function showHelp(): void {
  const rows = LINES.flatMap(([written, means]) => [make("dt", {}, make("code", {}, written)), make("dd", {}, means)]);
  const hint = "Start typing the name of a function or a game to see its help. Tab accepts it.";
  showDialog("Writing rolls", make("dl", { className: "notation" }, ...rows), make("p", { className: "hint" }, hint));
}
