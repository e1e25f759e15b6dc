/* exported showRanking */
/* global byId, html, count, signed, isWithin */
// The packages in which the most hot methods have changed.

const MOST_RANKED = 10;
const TITLES = {bytes: 'of the added hot methods, less those of the lost'};

function countByPackage(entries, scope) {
  const packages = new Map();
  for (const {name: {type}, state, bytes} of entries) {
    if (!state.changes.length || state.isClass || !isWithin(type.leaf, scope)) {
      continue;
    }
    if (!packages.has(type.group)) {
      packages.set(type.group, {name: type.group || '(no package)', node: type.leaf.parent,
        changed: 0, added: 0, lost: 0, carried: 0, bytes: 0});
    }
    const counts = packages.get(type.group);
    counts.changed++;
    for (const change of state.changes) {
      counts[change]++;
      counts.bytes += {added: bytes, lost: -bytes, carried: 0}[change];
    }
  }
  return [...packages.values()].sort((a, b) => b.changed - a.changed);
}

function showRanking(entries, scope, hasSizes, onScope) {
  const ranked = countByPackage(entries, scope);
  const columns = ['added', 'lost', 'carried', ...(hasSizes ? ['bytes'] : [])];
  const rows = ranked.slice(0, MOST_RANKED).map(counts => {
    const open = html('button', {type: 'button', class: 'clipped from-start', title: counts.name},
      html('bdi', {}, counts.name));
    open.addEventListener('click', () => onScope(counts.node));
    return html('tr', {}, html('th', {scope: 'row'}, open), ...columns.map(key =>
      html('td', {class: counts[key] ? key : 'muted'},
        (key === 'bytes' ? signed : count)(counts[key]))));
  });
  const more = ranked.length - rows.length;
  byId('ranking').replaceChildren(
    html('table', {},
      html('thead', {}, html('tr', {}, html('th', {scope: 'col'}, 'Most changed'),
        ...columns.map(key => html('th', {scope: 'col', title: TITLES[key] || ''}, key)))),
      html('tbody', {}, ...rows)),
    html('p', {class: 'muted'}, !rows.length ? 'No hot method has changed here.'
      : more ? `and ${count(more)} more` : ''));
}
