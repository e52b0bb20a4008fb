const reports = JSON.parse(document.getElementById('data').textContent).groups;
const report = reports[Number(location.hash.slice(1))] ?? reports[0];
const $ = selector => document.querySelector(selector);

// Strings become text nodes, so nothing in a profile is ever read as markup.
function fill(node, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children.flat().filter(child => child));
  return node;
}

function el(tag, classes, ...children) {
  return fill(document.createElement(tag), classes ? {class: classes} : {}, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function percent(fraction) {
  const size = Math.abs(fraction);
  return size < 0.0005 ? '0%' : (100 * fraction).toFixed(size < 0.0995 ? 1 : 0).replace(/\.0$/, '') + '%';
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

function legendKey(classes, text) {
  return el('span', '', el('span', 'key ' + classes), text);
}

function surpriseTag(opportunity) {
  return opportunity.surprise && el('span', 'tag ' + (opportunity.verdict === 'gain' ? 'cold' : 'hot'), opportunity.surprise);
}

const targetOf = item => report.targets[item.target];
const quotedOf = opportunity => opportunity.curve[opportunity.quoted];
