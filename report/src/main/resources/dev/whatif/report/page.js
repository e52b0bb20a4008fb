function showPoint(point) {
  view.point = point;
  view.rows = PAGE_ROWS;
  [...$('#points').children].forEach((button, i) => button.setAttribute('aria-pressed', report.points[i] === point));
  showAnswer(point);
  showList('#doubts', [point?.caveat, ...report.doubts].filter(Boolean));
  $('#ranking').hidden = !point?.ranked.length;
  if (point) {
    showRanking();
  }
  showRegions(point);
  showContrast(point);
  showTimeline(report.timeline, point);
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  $('#theme').textContent = dark ? 'Light' : 'Dark';
  $('#theme').onclick = () => setTheme(!dark);
  if (view.point) {
    // A canvas keeps the colours that it was drawn in.
    showRanking();
  }
}

function onKey(event) {
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  const stops = [$('#search'), ...document.querySelectorAll('#rows summary')];
  if (event.key === '/' && event.target !== $('#search') && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    $('#search').select();
    $('#search').focus();
  } else if (step && stops.includes(event.target)) {
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  }
}

document.title = 'whatif: ' + report.title;
$('#title').textContent = report.title;
$('#setting').textContent = report.setting;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.onchange = () => setTheme(prefersDark.matches);
setTheme(prefersDark.matches);
for (const point of report.points) {
  rank(point);
  view.open.add(point.ranked[0]);
  const button = el('button', '', el('span', 'name', point.name), ' ', el('span', 'muted', point.measure));
  button.onclick = () => showPoint(point);
  $('#points').append(button);
}
$('#groups').hidden = reports.length < 2;
reports.forEach((each, i) => {
  const button = fill(el('button', 'name', each.group), {'aria-pressed': each === report}, []);
  button.onclick = () => location.hash = i;
  if (reports.length > 1) {
    $('#groups').append(button);
  }
});
onhashchange = () => location.reload();
$('#points').hidden = report.points.length < 2;
for (const control of ['#search', '#sort', '#group']) {
  $(control).oninput = () => {
    view.rows = PAGE_ROWS;
    showRanking();
  };
}
$('#more').onclick = () => {
  const shown = view.rows;
  view.rows *= 4;
  showRanking();
  document.querySelectorAll('#rows summary')[shown].focus();
};
document.addEventListener('keydown', onKey);
showList('#verifications', report.verifications);
showCoverage(report.coverage);
showUnreached();
showPoint(report.points.find(point => point.ranked[0]?.verdict === 'gain') ?? report.points[0]);
