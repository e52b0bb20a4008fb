const CONTRASTED = 5;
const LANES = 10;
const FEWEST_FOR_A_VERDICT = 3;

function showAnswer(point) {
  const best = point?.ranked[0];
  const name = each => el('span', 'name', targetOf(each).label);
  let lead = ['There is no answer yet.'];
  if (best?.verdict === 'gain') {
    lead = ['If ', name(best), ` were ${percent(quotedOf(best).speedup)} faster: `,
      el('strong', '', `${point.measure} ${quotedOf(best).change}`)];
  } else if (report.onlySampled) {
    lead = ['This is an ordinary profile. Most time goes to ', name(report.hotspots[0]), `: ${report.hotspots[0].ordinary}.`];
  } else if (best?.verdict === 'not_enough_data' && best.experiments < FEWEST_FOR_A_VERDICT) {
    lead = ['Too few experiments to show what is worth optimising. Run it for longer.'];
  } else if (best) {
    lead = [point.ranked.some(each => each.verdict === 'not_enough_data') ? 'No target is shown to be worth optimising yet.'
      : 'None of the targets that were tried is worth optimising.'];
  }
  const decoy = point?.ranked.filter(each => each.surprise && each.verdict !== 'gain').sort(ORDERS.ordinary)[0];
  $('#answer').className = 'card ' + (best?.verdict === 'gain' ? 'gain' : '');
  $('#answer').replaceChildren(el('div', '',
    point && el('p', 'muted', `${point.name}: ${point.pace}`),
    el('p', 'lead', lead),
    best?.verdict === 'not_enough_data' && el('p', '', 'The most promising so far is ', name(best), '.'),
    decoy && el('p', '', name(decoy),
      ` takes ${percent(decoy.cpu)} of the CPU time, but speeding it up would gain little or nothing.`)));
}

function showList(selector, texts) {
  $(selector).hidden = texts.length === 0;
  $(selector + ' ul').replaceChildren(...texts.map(text => el('li', '', text)));
}

/** The hottest targets and the best ones, with a bar for each profile. */
function showContrast(point) {
  const sampled = point?.ranked.filter(each => each.cpu !== undefined) ?? [];
  const untried = report.hotspots.filter(spot => spot.cpu >= 0.01 && !sampled.some(each => each.target === spot.target));
  const hottest = [...sampled, ...untried].sort((a, b) => b.cpu - a.cpu).slice(0, CONTRASTED);
  const best = sampled.filter(each => each.verdict === 'gain').slice(0, CONTRASTED);
  const surprising = sampled.filter(each => each.surprise).slice(0, CONTRASTED);
  const items = [...new Set([...hottest, ...best, ...surprising])].sort((a, b) => b.cpu - a.cpu);
  const causal = each => each.verdict === 'gain' ? each.causal : 0;
  const longest = Math.max(0.01, ...items.flatMap(each => [each.cpu, causal(each)]));
  const side = (tone, share, text) => el('span', 'side ' + tone,
    fill(el('span', 'bar'), {style: `width: max(2px, ${75 * share / longest}%)`}, []), el('span', '', text));
  $('#contrast').hidden = items.length === 0 || report.onlySampled;
  $('#pairs').replaceChildren(...items.map(each => {
    const name = el(each.curve ? 'button' : 'span', 'name', targetOf(each).label);
    name.onclick = each.curve && (() => reveal(each));
    return el('div', 'pair', side('hot', each.cpu, percent(each.cpu)), el('span', '', name, surpriseTag(each)),
      side(each.verdict ?? 'no_effect', causal(each),
        each.verdict === 'gain' ? percent(each.causal) : each.verdictText?.toLowerCase() ?? 'not tried'));
  }));
}

function showCoverage(coverage) {
  $('#coverage').hidden = !coverage;
  if (coverage) {
    const parts = [['gain', coverage.tried, 'in targets that were tried'],
      ['not_enough_data', coverage.untried, 'in scope, not tried'],
      ['outside', Math.max(0, 1 - coverage.tried - coverage.untried), 'outside the scope']];
    $('#coverage .card').append(
      el('p', '', 'The experiments covered ', el('strong', '', percent(coverage.tried)), ' of the sampled time.'),
      el('div', 'stack', parts.map(([tone, share]) => fill(el('span', tone), {style: `width: ${100 * share}%`}, []))),
      el('p', 'legend', parts.map(([tone, share, text]) => el('span', tone, legendKey('', `${percent(share)} ${text}`)))));
  }
}

/** The tree, with what the point's ranking says of each region. */
function showRegions(point) {
  const longest = Math.max(0.01, ...report.regions.map(ordinaryShare));
  $('#regions').hidden = report.regions.length === 0;
  $('#regions .card').replaceChildren(...report.regions.map(row => {
    const tried = point?.ranked.find(each => each.target === row.target);
    const name = el(tried ? 'button' : 'span', row.attribute ? '' : 'name', row.label);
    name.onclick = tried && (() => reveal(tried));
    const outcome = tried && (tried.verdict !== 'gain' ? tried.verdictText.toLowerCase()
      : `${percent(quotedOf(tried).speedup)} faster: ${point.measure} ${quotedOf(tried).change}`);
    return el('div', 'branch', fill(el('span', '', name), {style: `padding-left: ${row.depth * 1.2}em`}, []),
      el('span', 'side hot', fill(el('span', 'bar'), {style: `width: max(2px, ${45 * ordinaryShare(row) / longest}%)`}, []),
        row.ordinary),
      el(tried?.verdict === 'gain' ? 'strong' : 'span', '', outcome ?? (point && 'not tried')));
  }));
}

/** With no experiments, this list is the whole profile. */
function showUnreached() {
  $('#unreached').hidden = report.unreached.length === 0;
  $('#unreached h2').textContent = report.onlySampled ? 'Where the time goes' : 'Sampled in scope, but reached by no experiment';
  $('#unreached .card').append(...report.unreached.map(spot => {
    const target = targetOf(spot);
    return el('details', 'hot', el('summary', 'branch', el('span', 'name', target.label), el('span', '', spot.ordinary),
      el('span', 'muted', target.line && target.method && `in ${target.method}`)),
      el('div', '', source(target), callers(target)));
  }), report.moreUnreached ? el('p', 'muted', `Not shown: ${count(report.moreUnreached, 'smaller one')}.`) : '');
}

/** A lane for each of the first targets, one for all others, and one for the placebos. */
function showTimeline({marks, seconds, runs, stride}, point) {
  $('#timeline').hidden = !(seconds > 0);
  const lane = (label, tone) => ({label, tone, marks: []});
  const lanes = new Map(point?.ranked.slice(0, LANES).map(each => [each.target, lane(targetOf(each).label, each.verdict)]));
  lanes.set(-1, lane('other targets', 'no_effect')).set(null, lane('placebos and baselines', 'cold'));
  marks.forEach(mark => (lanes.get(mark.target) ?? lanes.get(-1)).marks.push(mark));
  const box = mark => svg('rect', {
    x: 1000 * mark.at / seconds, width: Math.max(1, 1000 * mark.length / seconds - 1), height: 1,
    class: mark.disturbed ? 'disturbed' : '',
  });
  const facts = [runs > 1 && `The ${runs} runs are laid end to end.`, stride > 1 && `One experiment in ${stride} is shown.`,
    marks.some(mark => mark.disturbed) && 'In the pale ones, the collector or the machine stopped the program.'];
  $('#timeline .card').replaceChildren(
    el('p', 'muted', ['Each mark is an experiment.', ...facts].filter(Boolean).join(' ')),
    ...[...lanes.values()].filter(each => each.marks.length).map(each => el('div', 'lane ' + each.tone,
      el('span', 'name', each.label),
      svg('svg', {viewBox: '0 0 1000 1', preserveAspectRatio: 'none', role: 'img',
        'aria-label': count(each.marks.length, 'mark')}, each.marks.map(box)))),
    el('div', 'lane', el('span'),
      el('span', 'ticks', [0, 1, 2, 3, 4].map(i => el('span', '', `${Number((seconds * i / 4).toPrecision(3))} s`)))));
}
