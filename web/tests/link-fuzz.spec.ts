// Damages share links at random. ODDSMITH_MINUTES makes it a long run, from a new seed.
// Playwright's `expect` records each call, which would take nearly all of the time.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import { test } from "@playwright/test";

import { decodeLink, encode, encodeBriefly } from "../page/src/state/link";
import { BLANK, BOX_KEYS } from "../page/src/state/state";

const MINUTES = Number(process.env.ODDSMITH_MINUTES ?? 0);
const PIECES = [...'&=+%#*_.,\n\t\0"\\ é🎲', "%2", "v=1", "&v=2", "z=", "d6!", "__proto__", "given.", "goal", "view"];

let seed = MINUTES > 0 ? Date.now() % 2 ** 31 : 1;
const below = (limit) => (seed = (seed * 48271) % (2 ** 31 - 1)) % limit;
const pick = (items) => items[below(items.length)];
const several = (most, make) => Array.from({ length: below(most + 1) }, make);
const text = () => several(6, () => pick(PIECES).repeat(below(9) > 0 ? 1 : 40)).join("");

function anyState() {
  const state = { ...BLANK, program: text(), title: text(), table: text(), log: below(2) > 0 };
  for (const key of BOX_KEYS) state[key] = Object.fromEntries(several(2, () => [text(), text()]));
  return state;
}

function anyJson(depth) {
  const inner = () => anyJson(depth - 1);
  const leaves = [() => null, () => below(3), () => true, text, () => pick(Object.keys(BLANK))];
  const nested = [() => several(3, inner), () => [inner(), inner()], () => ({ [text()]: inner() })];
  return pick(depth > 0 ? [...leaves, ...nested, ...nested] : leaves)();
}

function damaged(link) {
  const start = below(link.length);
  const middle = pick(["", pick(PIECES), pick([...link])]);
  return link.slice(0, start) + middle + (below(4) > 0 ? link.slice(start + below(3)) : "");
}

/** Undefined if it is refused, which must be in the page's own words. */
async function opened(link) {
  const types = (object) => Object.entries(object).map(([key, value]) => [key, typeof value]);
  try {
    const state = await decodeLink(link);
    assert.deepEqual(types(state), types(BLANK));
    return state;
  } catch (error) {
    assert.match(error.message, /^(it |its |part of it )/, `${error.message}: ${link}`);
    return undefined;
  }
}

test("a link opens whole, or is refused", async () => {
  test.setTimeout(0);
  const [first, end] = [seed, Date.now() + MINUTES * 60_000];
  let rounds = 0;
  for (; rounds < 300 || Date.now() < end; rounds++) {
    await round().catch((cause) => {
      throw new Error(`in round ${rounds} from the seed ${first}`, { cause });
    });
  }
  if (MINUTES > 0) console.log(`${rounds} rounds`);
});

async function round() {
  const state = anyState();
  const [plain, brief] = [encode(state), await encodeBriefly(state)];
  for (const link of [plain, brief]) assert.equal(JSON.stringify(await opened(link)), JSON.stringify(state), link);
  await opened(damaged(plain));
  // A compressed link has a checksum. Damage to its key makes it a plain one.
  const changed = damaged(brief);
  if (brief.startsWith("z=") && changed.startsWith("z="))
    assert.ok([undefined, JSON.stringify(state)].includes(JSON.stringify(await opened(changed))), changed);

  const json = anyJson(3);
  const packed = deflateSync(JSON.stringify(json)).toString("base64").replaceAll("+", "-").replaceAll("=", "");
  const isPair = (pair) => Array.isArray(pair) && pair.length === 2 && pair.every((part) => typeof part === "string");
  const result = await opened(`z=${packed}&v=2`);
  if (!Array.isArray(json) || !json.every(isPair)) assert.equal(result, undefined, JSON.stringify(json));
}
