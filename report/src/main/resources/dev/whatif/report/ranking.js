const PAGE_ROWS = 30;
const view = {point: null, rows: PAGE_ROWS, open: new Set()};

const ordinaryShare = opportunity => (opportunity.cpu ?? 0) + (opportunity.wait ?? 0);
const width = opportunity => opportunity.curve.at(-1).high - opportunity.curve.at(-1).low;
const collator = new Intl.Collator('en', {numeric: true});
const ORDERS = {
  rank: (a, b) => a.rank - b.rank,
  ordinary: (a, b) => ordinaryShare(b) - ordinaryShare(a),
  doubt: (a, b) => width(b) - width(a),
  name: (a, b) => collator.compare(targetOf(a).spec, targetOf(b).spec),
};
const GROUPS = {
  method: target => target.class + '#' + (target.method ?? '(unknown method)'),
  class: target => target.class,
  package: target => target.package || '(top level)',
};

const groupOf = (target, grouping) => grouping && (target.region ? 'regions' : grouping(target));

/** Proven gains come first: a promising curve with too little data must not head the list. */
function rank(point) {
  const gains = point.opportunities.filter(each => each.verdict === 'gain');
  point.ranked = [...gains, ...point.opportunities.filter(each => each.verdict !== 'gain')];
  point.ranked.forEach((each, i) => each.rank = i + 1);
  point.top = Math.max(0.05, ...point.ranked.slice(0, 3).flatMap(each => each.curve.map(entry => entry.gain)));
}

function lineOf(target) {
  return target.source?.lines[target.line - target.source.first].trim() ?? '';
}

function summary(opportunity) {
  const target = targetOf(opportunity);
  const quoted = quotedOf(opportunity);
  const where = target.line && target.method ? `in ${target.method}` : '';
  return el('summary', 'row',
    el('span', 'rank', String(opportunity.rank)),
    el('span', '', el('span', 'name', target.label), el('span', 'under', [where, lineOf(target)].filter(Boolean).join(': '))),
    sparkline(opportunity, view.point.top),
    el('span', '', el(opportunity.verdict === 'gain' ? 'strong' : 'span', '', `${view.point.measure} ${quoted.change}`),
      el('span', 'under', `if ${percent(quoted.speedup)} faster`)),
    el('span', '', opportunity.ordinary),
    el('span', '', el('span', 'tag', opportunity.verdictText), ' ', surpriseTag(opportunity)));
}

function figures(opportunity) {
  const percentiles = ['p50', 'p99'].filter(name => opportunity[name].length);
  const cells = (tag, texts) => el('tr', '', texts.map(text => el(tag, '', text)));
  return el('table', '',
    cells('th', ['Speedup', 'Time saved', `Change in ${view.point.measure}`, ...percentiles]),
    opportunity.curve.map(entry => cells('td', [percent(entry.speedup), percent(entry.gain), entry.change,
      ...percentiles.map(name => opportunity[name].find(each => each.speedup === entry.speedup)?.change)])));
}

function source(target) {
  if (!target.source) {
    return el('p', 'muted', target.line ? 'The source was not found. Name its folder or its sources jar with --source.'
      : `This target is a ${target.region ? 'region' : 'whole method'}${target.inclusive ? ', with all that it calls' : ''}.`);
  }
  const {first, lines} = target.source;
  const indent = Math.min(...lines.filter(line => line.trim()).map(line => line.search(/\S/)));
  return fill(el('pre'), {tabindex: 0}, lines.map((line, i) =>
    fill(el('span', first + i === target.line ? 'current' : '', line.slice(indent)), {'data-line': first + i}, [])));
}

function callers(target) {
  const step = line =>
    el('div', '', el('span', 'name', line.label), ` in ${line.method}`, line.text && el('code', '', line.text));
  const ways = (heading, all) => all.length ? [el('h3', '', heading),
    ...all.map(way => el('div', 'caller', el('span', 'muted', percent(way.share)), el('div', '', way.lines.map(step))))] : [];
  return [...ways('Called from', target.callers), ...ways(`In tasks submitted from (${target.submitted})`, target.submitters)];
}

function addDetail(row, opportunity) {
  const target = targetOf(opportunity);
  const chart = fill(el('div', 'chart'), {role: 'img', 'aria-label': `The impact curve of ${target.label}, as in the table`}, []);
  const percentileKey = name =>
    opportunity[name].length > 0 && fill(legendKey('line', name), {style: `--tone: var(--${name})`}, []);
  row.append(el('div', 'detail',
    el('div', '', el('h3', '', `Impact curve, from ${count(opportunity.experiments, 'experiment')}`), chart,
      el('p', 'legend', legendKey('line', 'estimate'), legendKey('band', '95% interval'), legendKey('dot', 'measured'),
        opportunity.measured.some(each => each.outlier) && legendKey('ring', 'outlier'),
        percentileKey('p50'), percentileKey('p99')),
      figures(opportunity)),
    el('div', '', el('h3', '', target.spec), source(target), callers(target))));
  drawCurve(chart, opportunity, view.point.top);
}

/** A row's chart is drawn only when it opens, so the page is as quick with thousands of targets as with ten. */
function addRow(opportunity) {
  const row = el('details', opportunity.verdict, summary(opportunity));
  row.dataset.rank = opportunity.rank;
  row.open = view.open.has(opportunity);
  $('#rows').append(row);
  const toggled = () => {
    row.open ? view.open.add(opportunity) : view.open.delete(opportunity);
    if (row.open && row.isConnected && row.children.length === 1) {
      addDetail(row, opportunity);
    }
  };
  row.addEventListener('toggle', toggled);
  toggled();
}

function groupHeading(name, members) {
  const best = members.reduce((a, b) => a.rank < b.rank ? a : b);
  const facts = [count(members.length, 'target'),
    best.cpu !== undefined && percent(members.reduce((sum, each) => sum + each.cpu, 0)) + ' CPU',
    best.verdict === 'gain' && `best ${quotedOf(best).change}`];
  return el('h3', 'group', el('span', 'name', name), el('span', 'muted', facts.filter(Boolean).join(', ')));
}

function showRanking() {
  const words = $('#search').value.toLowerCase().split(/\s+/);
  const found = view.point.ranked.filter(each => {
    const target = targetOf(each);
    const text = [target.spec, target.label, target.method, lineOf(target), each.verdictText, each.surprise].join(' ');
    return words.every(word => text.toLowerCase().includes(word));
  }).sort(ORDERS[$('#sort').value]);
  const groups = new Map();
  for (const each of found) {
    const name = groupOf(targetOf(each), GROUPS[$('#group').value]);
    (groups.get(name) ?? groups.set(name, []).get(name)).push(each);
  }
  $('#rows').replaceChildren();
  let room = view.rows;
  for (const [name, members] of groups) {
    if (room > 0) {
      $('#rows').append(name === undefined ? '' : groupHeading(name, members));
      members.slice(0, room).forEach(addRow);
      room -= members.length;
    }
  }
  $('#count').textContent = `${Math.min(view.rows, found.length)} of ${count(view.point.ranked.length, 'target')} shown`;
  $('#more').hidden = found.length <= view.rows;
}

/** Opens one target's row, wherever it is in the list. */
function reveal(opportunity) {
  const row = () => $(`[data-rank="${opportunity.rank}"] summary`);
  view.open.add(opportunity);
  $('#search').value = row() ? $('#search').value : targetOf(opportunity).spec;
  showRanking();
  row()?.focus();
}
