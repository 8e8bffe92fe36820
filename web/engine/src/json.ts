/** Like `JSON.parse`, except that a whole number which a double would round becomes a bigint. */
export function parseExactly(text: string): unknown {
  if (!/[:[,]-?\d{16,}[,}\]]/.test(text)) return JSON.parse(text);
  // No result has an empty key, so that marks one.
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\deE]+/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"":"${token}"}` : token,
  );
  return JSON.parse(marked, function (this: { exact?: unknown }, key, value: { ""?: string } | null) {
    const digits = value?.[""];
    if (digits === undefined) return value;
    // A question's figures are doubles already.
    const isDouble = typeof this.exact === "boolean" && (key === "value" || key === "error_bound");
    return isDouble ? Number(digits) : BigInt(digits);
  });
}
