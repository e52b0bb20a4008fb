const ORIGIN = {speedup: 0, gain: 0, low: 0, high: 0};
const CHART_HEIGHT = 250;

/** The small curve in a row. The rows share `top`, so that they can be compared. */
function sparkline(opportunity, top) {
  const curve = [ORIGIN, ...opportunity.curve];
  const floor = Math.min(-0.15 * top, ...curve.map(entry => entry.gain));
  const y = gain => 30 - 28 * (gain - floor) / (top - floor);
  const trace = (entries, field) => entries.map(entry => `${2 + 80 * entry.speedup},${y(entry[field])}`).join(' ');
  return svg('svg', {class: 'spark', viewBox: '0 0 84 32', 'aria-hidden': true},
    svg('line', {x1: 2, x2: 82, y1: y(0), y2: y(0)}),
    svg('polygon', {points: trace(curve, 'high') + ' ' + trace([...curve].reverse(), 'low')}),
    svg('polyline', {points: trace(curve, 'gain')}));
}

/** Holds the curves and most measurements. A few wild ones must not flatten the rest. */
function gainRange(opportunity, top) {
  const measured = opportunity.measured.filter(each => !each.outlier).map(each => each.y).sort((a, b) => a - b);
  const wild = Math.floor(measured.length / 20);
  const gains = [0, top / 2, ...measured.slice(wild, measured.length - wild),
    ...opportunity.curve.flatMap(entry => [entry.low, entry.high]),
    ...[...opportunity.p50, ...opportunity.p99].map(entry => entry.gain)];
  const [low, high] = [Math.min(...gains), Math.max(...gains)];
  return [low - 0.06 * (high - low), high + 0.08 * (high - low)];
}

function drawMeasurements(plot, measured, tone, muted) {
  const {ctx, bbox} = plot;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.setLineDash([]);
  ctx.lineWidth = devicePixelRatio;
  ctx.strokeStyle = muted;
  ctx.fillStyle = tone + '80';
  const zero = plot.valToPos(0, 'y', true);
  ctx.strokeRect(bbox.left, zero, bbox.width, 0);
  measured.forEach((each, i) => {
    // Spread sideways, so that equal measurements can be told apart.
    const spread = ((i * 0.618) % 1 - 0.5) * 14 * devicePixelRatio;
    ctx.beginPath();
    ctx.arc(plot.valToPos(each.x, 'x', true) + spread, plot.valToPos(each.y, 'y', true), 2.6 * devicePixelRatio, 0, 2 * Math.PI);
    each.outlier ? ctx.stroke() : ctx.fill();
  });
  ctx.restore();
}

/** Draws the impact curve into `holder`, which must be on the page, and keeps it as wide as the holder. */
function drawCurve(holder, opportunity, top) {
  const colour = name => getComputedStyle(holder).getPropertyValue('--' + name).trim();
  const tone = colour(opportunity.verdict);
  const curve = [ORIGIN, ...opportunity.curve];
  const along = other => curve.map(entry =>
    other.length ? [ORIGIN, ...other].find(each => each.speedup === entry.speedup)?.gain ?? null : null);
  const line = (stroke, width, dash) => ({stroke, width, dash, spanGaps: true, points: {show: false}});
  const axis = (label, size) => ({
    label, size, labelSize: 20, stroke: colour('muted'), font: '11px system-ui', labelFont: '12px system-ui',
    grid: {stroke: colour('rule'), width: 1}, ticks: {show: false}, values: (_, ticks) => ticks.map(percent),
  });
  const plot = new uPlot({
    width: holder.clientWidth, height: CHART_HEIGHT, legend: {show: false}, cursor: {show: false},
    scales: {x: {time: false, range: [0, opportunity.curve.at(-1).speedup + 0.04]}, y: {range: gainRange(opportunity, top)}},
    axes: [axis('Speedup of this target', 28), axis('Time saved', 54)],
    series: [{}, line('transparent', 1), line('transparent', 1), line(tone, 2.5), line(colour('p50'), 1.5, [6, 4]),
      line(colour('p99'), 1.5, [2, 3])],
    bands: [{series: [1, 2], fill: tone + '30'}],
    hooks: {draw: [drawn => drawMeasurements(drawn, opportunity.measured, tone, colour('muted'))]},
  }, [...['speedup', 'high', 'low', 'gain'].map(field => curve.map(entry => entry[field])),
    along(opportunity.p50), along(opportunity.p99)], holder);
  const observer = new ResizeObserver(() => {
    if (!holder.isConnected) {
      observer.disconnect();
      plot.destroy();
    } else if (holder.clientWidth > 0 && holder.clientWidth !== plot.width) {
      plot.setSize({width: holder.clientWidth, height: CHART_HEIGHT});
    }
  });
  observer.observe(holder);
}
