/* exported shortName, splitName, parameters, formerName, findCounterpart */
/* global formerNames */
// Names as the page writes them.

const PRIMITIVES = {Z: 'boolean', B: 'byte', C: 'char', S: 'short', I: 'int', J: 'long', F: 'float',
  D: 'double'};

const shortName = ({type, member}) => [type.simple, member].filter(Boolean).join('.');

// Its start, which may be cut short, and the part that tells it from its neighbours.
function splitName(name) {
  const whole = shortName(name);
  const end = name.member ? whole.length - name.member.length : whole.search(/[^$/]*(\$\d+)*$/);
  return [whole.slice(0, end), whole.slice(end)];
}

// What tells overloads apart, without packages.
function parameters({text, member}, runtime) {
  const written = (/\(([^()]*)\)[^()]*$/.exec(text) || [])[1];
  if (!member || written === undefined) {
    return '';
  }
  const types = runtime !== 'art' ? written.replace(/[\w.]*\./g, '').split(',')
    : [...written.matchAll(/(\[*)(?:L([^;]*);|(.))/g)].map(([, depth, type, letter]) =>
      (letter ? PRIMITIVES[letter] || letter : type.split('/').pop()) + '[]'.repeat(depth.length));
  return `(${types.join(', ')})`;
}

// Empty if what changed was a package or a parameter.
function formerName(entry) {
  const former = formerNames(entry).pop();
  return former && shortName(former) !== shortName(entry.name) ? `was ${shortName(former)}` : '';
}

// The same code among the entries of another run. Its first name is what a rename leaves alone.
function findCounterpart(entry, entries) {
  const firstName = one => formerNames(one)[0] || one.name;
  const firstStop = ({state}) => state.events.length && state.events[0].stop;
  const wanted = firstName(entry);
  const found = entries.filter(one => firstName(one) === wanted);
  return found.find(one => firstStop(one) === firstStop(entry)) || found[0];
}
