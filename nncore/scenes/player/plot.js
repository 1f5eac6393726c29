/** A line chart on a canvas. */

import { format, fresh, newPath } from "./dom.js";

/**
 * @typedef {{x: ArrayLike<number>, y: ArrayLike<number>, color: string, name: string, dash: number[], opacity: number,
 *   whole: boolean}} Series
 * @typedef {{x: string, y: string, series: Series[], marks: {x: number, y: number, color: string, label: string}[],
 *   xRange?: number[], yRange?: number[], xLabels?: string[], wholeX: boolean, shrinkingX: boolean, logY: boolean,
 *   note: string}} Plot
 */

const RAISED = Object.fromEntries([..."-0123456789"].map((digit, at) => [digit, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"[at]]));

/** @param {number} exponent @returns {string} */
function power(exponent) {
  return Math.abs(exponent) < 4 ? format(10 ** exponent) : "10" + [...String(exponent)].map((c) => RAISED[c]).join("");
}

/**
 * Round numbers from `low` to `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @param {number} [finest]
 * @returns {number[]}
 */
function ticks(low, high, most, finest = 0) {
  const rough = Math.max((high - low) / most, finest);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * [1, 2, 5, 10].find((multiple) => multiple * decade >= rough * 0.999);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from(
    { length: Math.min(20, Math.floor(high / step + 1e-9) - first + 1) },
    (_, at) => (first + at) * step,
  );
}

/** @param {number[]} values @returns {number[]} Their range, never of zero width. */
function extent(values) {
  const finite = values.filter(Number.isFinite);
  const [low, high] = finite.length ? [Math.min(...finite), Math.max(...finite)] : [0, 1];
  const margin = high - low > 1e-9 * Math.abs(high) ? 0 : Math.abs(high) * 0.01 || 1;
  return [low - margin, high + margin];
}

/**
 * Works out a chart's axes once, for drawing it many times.
 * @param {Plot} plot
 * @param {HTMLCanvasElement} canvas
 * @param {import("./player.js").Player} host
 * @returns {(cursor?: number) => void} Draws it; lines are faint beyond x = `cursor`.
 */
export function preparePlot(plot, canvas, host) {
  const { ink, paper, font, em } = host.theme;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const colorOf = (name) => host.scene.colors[name] ?? ink;
  const small = `${0.98 * em}px ${font}`;
  const measure = (text) => Object.assign(canvas.getContext("2d"), { font: small }).measureText(text).width;
  const v = plot.logY ? Math.log10 : (y) => y;
  const all = (axis) => [...plot.series.flatMap((one) => [...one[axis]]), ...plot.marks.map((m) => m[axis])];
  const [x0, x1] = extent(plot.xRange ?? all("x"));
  let [y0, y1] = extent((plot.yRange ?? all("y")).map(v));
  if (plot.logY) [y0, y1] = [Math.floor(y0), Math.ceil(y1)];
  else [y0, y1] = [y0 === 0 ? 0 : y0 - 0.06 * (y1 - y0), y1 + 0.06 * (y1 - y0)];

  // The legend follows the title, and wraps.
  let [cursorX, top] = [measure(plot.y) * 1.1 + em, 0.7 * em];
  const legend = [...plot.series, { name: plot.note }]
    .filter((one) => one.name)
    .map((one) => {
      const space = measure(one.name) + 2.3 * em;
      if (cursorX + space > width + em / 2) [cursorX, top] = [0, top + 1.25 * em];
      cursorX += space;
      return { one, x: cursorX - space, y: top };
    });
  top += 1.25 * em;
  const bottom = height - 1.6 * em;
  const rows = ticks(y0, y1, Math.max(2.2, (bottom - top) / (2.2 * em)), plot.logY ? 1 : 0);
  const rowLabels = rows.map((y) => (plot.logY ? power(y) : format(y, 6)));
  const [left, right] = [Math.max(em, ...rowLabels.map(measure)) + 0.5 * em, width - 0.6 * em];
  const px = (x) => left + ((x - x0) / (x1 - x0)) * (right - left);
  const level = (y) => bottom - ((y - y0) / (y1 - y0)) * (bottom - top);
  const py = (y) => level(v(y));
  const columns =
    plot.xLabels?.map((_, at) => at) ??
    ticks(x0, x1, Math.max(2, (right - left) / (4.5 * em)), plot.wholeX || plot.shrinkingX ? 1 : 0);
  const columnLabel = (x) => plot.xLabels?.[x] ?? (plot.shrinkingX ? power(-x) : format(x));
  const paths = plot.series.map((one) => {
    const path = newPath();
    for (let at = 0; at < one.x.length; at++) {
      const joins = at && Number.isFinite(py(one.y[at - 1]));
      path[joins ? "lineTo" : "moveTo"](px(one.x[at]), py(one.y[at])); // both pass over a point that is not finite
    }
    return path;
  });

  /** @param {CanvasRenderingContext2D} pen */
  function drawFrame(pen) {
    Object.assign(pen, { font: `600 ${small}`, fillStyle: ink, textBaseline: "middle" });
    pen.fillText(plot.y, 0, 0.7 * em);
    pen.font = small;
    for (const { one, x, y } of legend) {
      if (one.color) stroke(pen, newPath(`M${x} ${y}h${1.2 * em}`), one, 1);
      Object.assign(pen, { globalAlpha: 0.85 }).fillText(one.name, x + (one.color ? 1.5 * em : 0), y);
    }
    Object.assign(pen, { globalAlpha: 0.12, textAlign: "right" });
    for (const y of rows) pen.fillRect(left, Math.round(level(y)), right - left, 1);
    pen.globalAlpha = 0.7;
    rows.forEach((y, at) => pen.fillText(rowLabels[at], left - 0.4 * em, level(y)));
    pen.fillText(plot.x, width, bottom + 0.85 * em);
    pen.textAlign = "center";
    const free = width - measure(plot.x) - 0.4 * em;
    for (const x of columns) {
      if (px(x) + measure(columnLabel(x)) / 2 < free) pen.fillText(columnLabel(x), px(x), bottom + 0.85 * em);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Path2D} path @param {Series} one @param {number} opacity */
  function stroke(pen, path, one, opacity) {
    Object.assign(pen, { strokeStyle: colorOf(one.color), lineWidth: em / 6, lineJoin: "bevel" });
    pen.globalAlpha = opacity * one.opacity;
    pen.setLineDash(one.dash);
    pen.stroke(path);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} edge @param {(one: Series) => number} opacity */
  function drawLines(pen, edge, opacity) {
    pen.save();
    pen.beginPath();
    pen.rect(left - 2, top - 4, edge - left + 3, bottom - top + 6);
    pen.clip();
    plot.series.forEach((one, at) => stroke(pen, paths[at], one, opacity(one)));
    pen.restore();
  }

  /** @param {CanvasRenderingContext2D} pen */
  function drawMarks(pen) {
    for (const mark of plot.marks) {
      const onScale = Number.isFinite(py(mark.y));
      const [x, y] = [px(mark.x), onScale ? py(mark.y) : bottom + 0.5 * em]; // a 0 gets its label, and no dot
      pen.setLineDash([]);
      Object.assign(pen, { globalAlpha: 1, fillStyle: colorOf(mark.color), strokeStyle: paper, lineWidth: 3 });
      pen.beginPath();
      if (onScale) pen.arc(x, y, 0.38 * em, 0, 2 * Math.PI);
      pen.stroke();
      pen.fill();
      // The label goes on the side where the first line falls away, unless it would leave the chart.
      const { x: xs, y: ys } = plot.series[0];
      const next = Math.max(1, xs.findLastIndex((each) => each < mark.x) + 1);
      const space = 1.15 * measure(mark.label) + em;
      const rising = ys[next] > ys[next - 1];
      const side = x + space > right || (rising && x - space > left) ? -1 : 1;
      Object.assign(pen, {
        font: `600 ${1.05 * em}px ${font}`,
        fillStyle: ink,
        textAlign: side > 0 ? "left" : "right",
      });
      const at = [
        mark.label,
        x + side * 0.6 * em,
        y < top + 1.5 * em || (rising && side > 0 && y < bottom - 1.5 * em) ? y + 0.9 * em : y - 0.9 * em,
      ];
      pen.strokeText(...at);
      pen.fillText(...at);
    }
  }

  // What never changes is drawn once.
  const backdrop = document.createElement("canvas");
  const behind = fresh(backdrop, width, height);
  drawFrame(behind);
  drawLines(behind, right, (one) => (one.whole ? 0 : 0.2));

  return (cursor) => {
    const pen = fresh(canvas, width, height);
    const edge = cursor === undefined ? right : px(cursor);
    pen.drawImage(backdrop, 0, 0, width, height);
    if (plot.series.some((one) => one.whole)) drawLines(pen, right, (one) => (one.whole ? 1 : 0));
    drawLines(pen, edge, (one) => (one.whole ? 0 : 1));
    if (edge < right - 1)
      Object.assign(pen, { globalAlpha: 0.35, fillStyle: ink }).fillRect(edge, top, 1, bottom - top);
    drawMarks(pen);
  };
}
