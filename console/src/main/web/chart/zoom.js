import { navigate } from "../shell/route.js";
import { floorTo, fromMillis } from "../time/micros.js";
import { rangeOf, stepFor } from "../time/range.js";

/** The ends of a dragged range are rounded by about this part of it. */
const PRECISION = 100;

/**
 * Makes a selected part of a chart the page's time range.
 * @param {number} from in milliseconds
 * @param {number} to
 */
export function zoomTo(from, to) {
  const [start, end] = [fromMillis(from), fromMillis(to)];
  const unit = stepFor({ start, end }, PRECISION).micros;
  navigate(rangeOf({ start: floorTo(start, unit), end: floorTo(end, unit) + unit }));
}
