// Merges two edits of one text, line by line. Where both change the same lines, both versions stay, between markers.

/** @typedef {{from: number, to: number, lines: string[]}} Hunk The lines that replace a range of the base. */

export const CONFLICT = "<<<<<<< in this page\n";
const [DIVIDER, CONFLICT_END] = ["=======\n", ">>>>>>> in the file\n"];

/** @type {(text: string) => string[]} Each line has its line end, also the last. */
const linesOf = (text) => (text ? text.replace(/\n$/, "").split("\n").map((line) => `${line}\n`) : []);

/** @type {(lines: string[]) => Map<string, number>} Returns the index of each line, or -1 for one that repeats. */
function placesOf(lines) {
  const places = new Map();
  lines.forEach((line, index) => places.set(line, places.has(line) ? -1 : index));
  return places;
}

/** @type {(base: string[], edited: string[], offset?: number) => Hunk[]} Splits both texts at a line that each has once, as patience diff does. */
function diff(base, edited, offset = 0) {
  const shorter = Math.min(base.length, edited.length);
  let [head, tail] = [0, 0];
  while (head < shorter && base[head] === edited[head]) head++;
  while (head + tail < shorter && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  const [old, lines] = [base, edited].map((all) => all.slice(head, all.length - tail));
  const [from, places] = [offset + head, placesOf(lines)];
  const anchors = [...placesOf(old)].map(([line, place]) => [place, places.get(line) ?? -1]).filter((pair) => !pair.includes(-1));
  if (!anchors.length) return old.length || lines.length ? [{ from, to: from + old.length, lines }] : [];
  const [inOld, inNew] = anchors[anchors.length >> 1];
  return [...diff(old.slice(0, inOld), lines.slice(0, inNew), from), ...diff(old.slice(inOld), lines.slice(inNew), from + inOld)];
}

/** @type {(one: Hunk, later: Hunk) => boolean} Two insertions at one place can follow each other, unless they share a line. */
const collide = (one, later) => later.from < one.to || (later.to === one.from && later.lines.some((line) => line.trim() && one.lines.includes(line)));

/** @type {(base: string[], from: number, to: number, hunks: Hunk[]) => string} Returns that range of the base, with the hunks in it. */
function patched(base, from, to, hunks) {
  const parts = hunks.map((hunk, index) => [...base.slice(hunks[index - 1]?.to ?? from, hunk.from), ...hunk.lines]);
  return [...parts.flat(), ...base.slice(hunks.at(-1)?.to ?? from, to)].join("");
}

/** @type {(base: string, ours: string, theirs: string) => string} */
export function merged(base, ours, theirs) {
  if (theirs === base || theirs === ours) return ours;
  const lines = linesOf(base);
  const sides = [ours, theirs].map((text) => diff(lines, linesOf(text)));
  /** @type {Hunk[][]} */
  const groups = [];
  for (const hunk of sides.flat().sort((one, other) => one.from - other.from || one.to - other.to)) {
    const last = groups.at(-1);
    if (last?.some((earlier) => collide(earlier, hunk))) last.push(hunk);
    else groups.push([hunk]);
  }
  const settled = groups.map((group) => {
    if (group.length === 1) return group[0];
    const [from, to] = [group[0].from, Math.max(...group.map((hunk) => hunk.to))];
    const [own, other] = sides.map((side) => patched(lines, from, to, group.filter((hunk) => side.includes(hunk))));
    return { from, to, lines: own === other ? [own] : [CONFLICT, own, DIVIDER, other, CONFLICT_END] };
  });
  return patched(lines, 0, lines.length, settled);
}
