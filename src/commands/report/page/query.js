/* exported search */
/* global formerNames, shortName, parameters, formerName */
// Matching a name as a person types it. It follows explain/query.c, and a test compares the two.

const FIT = {none: 0, part: 1, ending: 2, dotted: 3, signature: 4, exact: 5};

// Every language has its own marks between the words of a name. Each run becomes one dot.
const toWords = text => text.split(/(?:->|[./$+#:;*])+/).filter(Boolean).join('.');

// Of `at void a.B.f(B.java:7)`, `La/B;->f` or `[App]a.B:f void(int)`, the word with the name.
function findName(typed) {
  const all = typed.split('(')[0].split(/[ \t]/).filter(Boolean);
  const words = all.slice(all.slice(0, -1).lastIndexOf('at') + 1);
  return (words.find(word => word.includes(':')) || words.pop() || '').replace(/^\[[^\]]*\]/, '');
}

const withoutFlags = typed => typed.replace(/^[HSP]+(?=L.*[/;])/, '');

function wildcard(pattern) {
  const sourceOf = part => ({'*': '[^/;]*', '?': '[^/;$-]'})[part] ||
    (part[0] === '*' ? '.*' : `\\u{${part.codePointAt(0).toString(16)}}`);
  const source = pattern.replace(/\*+|\W/gu, sourceOf);
  return new RegExp(`^${source}$`, 'u');
}

// For Android, whose names may be typed as rules.
function parseRule(typed) {
  const name = withoutFlags(typed);
  const rule = name.split('#')[0].trim().replace(/^[HSP]+/, '');
  const hasWildcard = /[*?]/.test(rule);
  const bare = withoutFlags(findName(typed)).replace(/^L(?=.*[/;])/, '');
  const method = /^([L[*?].*?)->([^(]*)\(([^)]*)\)([^+]+)/.exec(rule);
  if (method) {
    // A whole signature asks for one overload, so its words must not match the others.
    return {name: method[0].trim(), bare: '',
      pattern: hasWildcard && method.slice(1).map(part => wildcard(part.trim()))};
  }
  const type = hasWildcard && /^([L[*?][^;]*?;?)(->\*?)?$/.exec(rule);
  return {name, bare, pattern: type && [wildcard(type[1])], isWhole: type && type[2] === '->*'};
}

function parseQuery(typed, runtime) {
  const query = runtime === 'art' ? parseRule(typed) : {name: typed, bare: findName(typed)};
  const words = toWords(query.bare);
  return {...query, words, lower: query.name.toLowerCase(), lowerWords: words.toLowerCase()};
}

function fitsPattern({pattern, isWhole}, {text}) {
  const method = /^(.*?)->([^(]*)\(([^)]*)\)(.*)/.exec(text);
  const parts = method ? method.slice(1) : [text];
  return (isWhole || parts.length === pattern.length) &&
    pattern.every((part, i) => part.test(parts[i]));
}

function fitWords(words, wanted) {
  if (!wanted || !words.endsWith(wanted)) {
    return FIT.none;
  }
  if (words.length === wanted.length) {
    return FIT.dotted;
  }
  return words[words.length - wanted.length - 1] === '.' ? FIT.ending : FIT.none;
}

function fit(query, name) {
  const {text, type, member} = name;
  if (text === query.name) {
    return FIT.exact;
  }
  if ((query.pattern && fitsPattern(query, name)) ||
      (query.name.includes('(') && text.includes(query.name))) {
    return FIT.signature;
  }
  if (name.words === undefined) {
    type.words = type.words || toWords(type.name);
    name.words = [type.words, toWords(member)].filter(Boolean).join('.');
    name.lowerWords = name.words.toLowerCase();
    name.lower = text.toLowerCase();
  }
  const isPart = () => (query.lowerWords && name.lowerWords.includes(query.lowerWords)) ||
    name.lower.includes(query.lower);
  return Math.max(fitWords(type.words, query.words), fitWords(name.words, query.words)) ||
    (isPart() ? FIT.part : FIT.none);
}

// Those that match most closely, by their present or a former name.
function searchAsExplain(entries, typed, runtime) {
  const query = parseQuery(typed, runtime);
  const fits = entries.map(entry => [entry.name, entry.state.listedAs, ...formerNames(entry)]
    .reduce((best, name) => Math.max(best, name ? fit(query, name) : FIT.none), FIT.none));
  const best = fits.reduce((a, b) => Math.max(a, b), FIT.part);
  return entries.filter((entry, i) => fits[i] === best);
}

function searchRows(entries, words, runtime) {
  return entries.filter(entry => {
    const {name, state} = entry;
    entry.text = entry.text || [state.flags, shortName(name) + parameters(name, runtime),
      formerName(entry), name.type.group, state.isUnbound ? 'unbound' : state.status]
      .join('').replace(/\s/g, '').toLowerCase();
    return words.every(word => entry.text.includes(word));
  });
}

// Several words that are no stack frame are first looked for, each, in the rows' own text.
function search(entries, text, runtime) {
  const typed = text.trim();
  const words = typed.toLowerCase().split(/\s+/);
  const ways = [() => searchAsExplain(entries, typed, runtime),
    () => searchRows(entries, words, runtime)];
  if (!typed) {
    return entries;
  }
  if (words.length > 1 && words[0] !== 'at') {
    ways.reverse();
  }
  const found = ways[0]();
  return found.length ? found : ways[1]();
}
