// Turns the rows of a result into series. The first time column is the axis, or without one, the
// labels are. Numbers are values, and the other columns name the groups.

import { isNumber, isTime } from "../api/rows.js";
import { parseTime, toMillis } from "../time/micros.js";

/** @import {Column, Row} from "../api/rows.js" */

/**
 * The positions of a result's columns. `time` is -1 if there is none.
 * @typedef {{time: number, groups: number[], values: number[]}} Roles
 */

/**
 * A series has a place for each time of the chart. `null` there is a gap, and `undefined` a time
 * that only other series have.
 * @typedef {{name: string, values: (number | null | undefined)[], texts: Map<number, string>}} Series
 */

export const MAX_SERIES = 40;

/** Readings at uneven times have a gap where they pause for this many usual intervals. */
const UNEVEN_GAP = 5;

/**
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {string} by the one column that the user chose for the groups, if any
 * @returns {Roles}
 */
export function rolesOf(columns, rows, by) {
  const time = columns.findIndex(isTime);
  const chosen = columns.findIndex(({ name }, i) => name === by && i !== time);
  const where = (/** @type {(column: Column) => boolean} */ test) =>
    columns.flatMap((column, i) => (i !== time && i !== chosen && test(column) ? [i] : []));
  const values = where(isNumber);
  if (chosen >= 0) {
    return { time, groups: [chosen], values };
  }
  const groups = where(
    (column) => !isNumber(column) && !isTime(column) && column.name !== "_message",
  );
  const distinct = (/** @type {number[]} */ keys) =>
    new Set(rows.map((row) => keyOf(row, keys))).size;

  // A number such as a status names groups too, if the rows cannot be told apart without it. One
  // that is new in most rows, such as a size, is a value all the same.
  const firstGuess = time < 0 && groups.length === 0 ? 1 : 0;
  for (let count = firstGuess; values.length > Math.max(1, count) && count <= 2; count++) {
    const keys = [...groups, ...values.slice(0, count)].sort((a, b) => a - b);
    const isFew =
      time < 0 || count === 0 || distinct(keys) <= Math.max(MAX_SERIES, rows.length / 4);
    if (isFew && distinct([time, ...keys]) === rows.length) {
      return { time, groups: keys, values: values.slice(count) };
    }
  }
  return { time, groups, values };
}

/**
 * @param {Row} row
 * @param {number[]} groups
 */
export function labelOf(row, groups) {
  return groups.map((i) => row[i] ?? "NULL").join(" · ");
}

/**
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {Roles} roles
 * @param {string} zone
 */
export function timeSeriesOf(columns, rows, roles, zone) {
  /** @type {Map<string, {label: string, rows: Map<number, Row>}>} */
  const groups = new Map();
  /** @type {Map<number, bigint>} */
  const exactTimes = new Map();
  let overlaps = 0;
  for (const row of rows) {
    const time = parseTime(String(row[roles.time]), zone);
    if (time !== undefined) {
      const key = keyOf(row, roles.groups);
      const group = groups.get(key) ?? { label: labelOf(row, roles.groups), rows: new Map() };
      overlaps += Number(group.rows.has(toMillis(time)));
      groups.set(key, group);
      group.rows.set(toMillis(time), row);
      exactTimes.set(toMillis(time), time);
    }
  }

  const all = [...groups.values()].flatMap((group) =>
    roles.values.map((column) => ({ ...group, column })),
  );
  // Groups that never share a time take turns, and so are no buckets.
  const takeTurns = groups.size > 1 && exactTimes.size === rows.length;
  const bucket = takeTurns ? undefined : bucketWidthOf(ascending(exactTimes.keys()));
  const drawn = all
    .slice(0, MAX_SERIES)
    .map((each) => ({ ...each, gaps: gapsIn(ascending(each.rows.keys()), bucket) }));
  const times = ascending(new Set(drawn.flatMap((each) => [...each.rows.keys(), ...each.gaps])));
  const places = new Map(times.map((time, place) => [time, place]));

  const series = drawn.map(({ label, rows: own, column, gaps }) => {
    const measure = roles.values.length > 1 || !label ? columns[column]?.name : "";
    /** @type {Series} */
    const result = {
      name: [label, measure].filter(Boolean).join(" · "),
      values: new Array(times.length).fill(undefined),
      texts: new Map(),
    };
    gaps.forEach((time) => (result.values[places.get(time) ?? 0] = null));
    own.forEach((row, time) => {
      const [place, text] = [places.get(time) ?? 0, row[column]];
      const isValue = text != null && Number.isFinite(Number(text));
      result.values[place] = isValue ? Number(text) : null;
      if (isValue) {
        result.texts.set(place, String(text));
      }
    });
    widenGaps(result.values);
    return result;
  });
  return { times, exactTimes, series, seriesCount: all.length, overlaps };
}

/**
 * The least distance of times that lie on a grid, as buckets do, or else undefined. Months, and the
 * days on which the clock changes, are a little longer.
 * @param {number[]} times
 */
function bucketWidthOf(times) {
  const distances = distancesOf(times);
  const least = distances[0] ?? 0;
  const isMultiple = (/** @type {number} */ distance) => distance % least === 0;
  const isCalendar =
    least >= 3_600_000 && distances.every((distance) => distance % 1_800_000 === 0);
  // Any uneven times in whole seconds are multiples of a second, so the least must be common too.
  const isCommon = (distances[Math.floor(distances.length / 4)] ?? 0) < 1.5 * least;
  return isCommon && (isCalendar || distances.every(isMultiple)) ? least : undefined;
}

/**
 * A time within each period in which a series has no rows.
 * @param {number[]} times
 * @param {number | undefined} bucket
 */
function gapsIn(times, bucket) {
  const distances = distancesOf(times);
  const usual = bucket ?? distances[Math.floor((distances.length - 1) / 2)] ?? 0;
  const longest = usual * (bucket ? 1.5 : UNEVEN_GAP);
  return times.flatMap((time, i) =>
    (times[i + 1] ?? time) - time > longest ? [time + usual] : [],
  );
}

/**
 * Makes each gap reach from one of the series' own values to the next.
 * @param {Series["values"]} values
 */
function widenGaps(values) {
  let start = 0;
  let hasGap = false;
  values.forEach((value, place) => {
    hasGap ||= value === null;
    if (typeof value === "number") {
      if (hasGap) {
        values.fill(null, start, place);
      }
      [start, hasGap] = [place + 1, false];
    }
  });
}

/** @param {number[]} times */
function distancesOf(times) {
  return ascending(times.slice(1).map((time, i) => time - (times[i] ?? time)));
}

/** @param {Iterable<number>} numbers */
function ascending(numbers) {
  return [...Float64Array.from(numbers).sort()];
}

/**
 * @param {Row} row
 * @param {number[]} columns
 */
function keyOf(row, columns) {
  return JSON.stringify(columns.map((i) => row[i]));
}
