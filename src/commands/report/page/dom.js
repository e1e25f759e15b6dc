/* exported byId, html, svg, count, signed, noun, sum, moveByKey */
// Building elements. A name only ever becomes a text node or an attribute's value.

const byId = id => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const count = new Intl.NumberFormat('en-US').format;
const signed = new Intl.NumberFormat('en-US', {signDisplay: 'exceptZero'}).format;
const noun = (number, word) =>
  `${count(number)} ${word}${number === 1 ? '' : word.endsWith('s') ? 'es' : 's'}`;
const sum = numbers => numbers.reduce((total, number) => total + number, 0);

// Where a key press leads among `size` items, or null. `steps` has the distance for each key.
function moveByKey(event, steps, at, size) {
  const step = {Home: -size, End: size, ...steps}[event.key];
  if (!step || !size || event.altKey || event.ctrlKey || event.metaKey) {
    return null;
  }
  event.preventDefault();
  return Math.max(0, Math.min(size - 1, at + step));
}
