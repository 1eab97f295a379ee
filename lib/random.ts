/** Uniform numbers in [0, 1), the same for the same seed on every machine (the sfc32 generator). */
export function seededRandom(seed: string | number): () => number {
  let a = 0x9e3779b9;
  let b = 0x243f6a88;
  let c = 0xb7e15162;
  let d = 1;
  const next = () => {
    const result = (a + b + d) | 0;
    d = (d + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  };
  for (const character of String(seed)) {
    a ^= character.codePointAt(0)!;
    for (let round = 0; round < 12; round++) next();
  }
  return next;
}
