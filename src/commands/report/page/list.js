/* exported List */
/* global byId, html, count, noun, moveByKey, isWithin, shortName, showStory */
// The entries, by change, package and search. Only the rows in view are elements.

const TABS = [['added', 'Added'], ['lost', 'Lost'], ['carried', 'Carried'], ['all', 'All']];
const ROW_HEIGHT = 26;
const SPARE_ROWS = 8;
const PRIMITIVES = {Z: 'boolean', B: 'byte', C: 'char', S: 'short', I: 'int', J: 'long', F: 'float',
  D: 'double'};

// What tells overloads apart, without packages.
function parameters(name, runtime) {
  const written = (/\(([^()]*)\)[^()]*$/.exec(name) || [])[1];
  if (written === undefined) {
    return '';
  }
  const types = runtime !== 'art' ? written.replace(/[\w.]*\./g, '').split(',')
    : [...written.matchAll(/(\[*)(?:L([^;]*);|(.))/g)].map(([, depth, type, letter]) =>
      (letter ? PRIMITIVES[letter] || letter : type.split('/').pop()) + '[]'.repeat(depth.length));
  return `(${types.join(', ')})`;
}

// Only ART's entries are carried. Empty if what changed was a package or a parameter.
function formerName(entry) {
  const event = entry.state.events.filter(one => one.kind === 'carried').pop();
  const name =
    event && event.detail.split('(')[0].replace(/^L(.*\/)?|;$/g, '').replace(';->', '.');
  return name && name !== shortName(entry) ? html('i', {}, `was ${name}`) : '';
}

// The name as a rule has it, as the source has it, and as it was.
function searchText(entry) {
  const {name, type, member, state} = entry;
  if (!entry.searchText) {
    const former = state.events.filter(event => event.kind === 'carried')
      .map(({detail}) => `${detail} ${detail.replace(/;->|[/:]/g, '.')}`);
    entry.searchText = [name, `${type.name}.${member}`, ...former].join(' ').toLowerCase();
  }
  return entry.searchText;
}

class List {
  constructor(model) {
    this.model = model;
    this.element = byId('list');
    this.element.style.setProperty('--row', `${ROW_HEIGHT}px`);
    this.element.addEventListener('scroll', () => this.drawRows());
    this.element.addEventListener('keydown', event => this.pressInList(event));
    this.element.addEventListener('click', event => {
      const row = event.target.closest('.row');
      if (row) {
        this.select(row.getAttribute('aria-posinset') - 1);
      }
    });
    byId('search').addEventListener('input', () => this.show(this.scope));
    byId('search').addEventListener('keydown', event => {
      if (event.key === 'ArrowDown' || event.key === 'Enter') {
        event.preventDefault();
        this.element.focus();
      }
    });
    byId('tabs').append(...TABS.map(([key, title]) => this.makeTab(key, title)));
  }

  makeTab(key, title) {
    const tab = html('button', {id: `tab-${key}`, class: key, role: 'tab',
      'aria-controls': 'panel'}, title, html('span', {}));
    const open = chosen => {
      this.chosenTab = chosen;
      this.show(this.scope);
      byId(`tab-${chosen}`).focus();
    };
    tab.addEventListener('click', () => open(key));
    tab.addEventListener('keydown', event => {
      const at = TABS.findIndex(one => one[0] === key);
      const to = moveByKey(event, {ArrowLeft: -1, ArrowRight: 1}, at, TABS.length);
      if (to !== null) {
        open(TABS[to][0]);
      }
    });
    return tab;
  }

  find(scope) {
    const words = byId('search').value.replace(/^\s*[HSP]+(?=L\S*[/;])/, '').toLowerCase()
      .split(/\s+/).filter(Boolean);
    const found = {added: [], lost: [], carried: [], all: []};
    for (const entry of this.model.entries) {
      if (isWithin(entry.type.leaf, scope) &&
          words.every(word => searchText(entry).includes(word))) {
        found.all.push(entry);
        if (entry.state.change) {
          found[entry.state.change].push(entry);
        }
      }
    }
    return found;
  }

  // Until a tab is chosen, the first one that has anything is shown.
  show(scope) {
    const found = this.find(scope);
    const tab = this.chosenTab || TABS.map(one => one[0]).find(key => found[key].length) || 'all';
    for (const [key] of TABS) {
      const element = byId(`tab-${key}`);
      element.lastChild.textContent = count(found[key].length);
      element.setAttribute('aria-selected', key === tab);
      element.tabIndex = key === tab ? 0 : -1;
    }
    byId('panel').setAttribute('aria-labelledby', `tab-${tab}`);
    Object.assign(this, {scope, entries: found[tab]});
    byId('found').textContent = this.describe(tab, found.all.length);
    byId('rows').style.height = `${this.entries.length * ROW_HEIGHT}px`;
    this.select(0);
  }

  describe(tab, inAll) {
    const where = this.scope.parent ? ` in ${this.scope.path}` : '';
    if (!this.entries.length) {
      return `Nothing${where}${inAll ? `; ${count(inAll)} under All` : ''}`;
    }
    const classes = this.entries.filter(entry => entry.state.isClass).length;
    const hot = this.entries.filter(entry => entry.state.isHot).length;
    const parts = [[hot, 'hot method'], [this.entries.length - classes - hot, 'other method'],
      [classes, 'class']].filter(part => part[0]).map(part => noun(...part));
    return parts.join(', ') + where +
      (tab === 'all' ? ', present and past' : `, ${tab} since the compile before this revision`);
  }

  select(index) {
    const top = index * ROW_HEIGHT;
    const {scrollTop, clientHeight} = this.element;
    this.selected = index;
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
    this.drawRows();
    showStory(this.entries[index]);
  }

  pressInList(event) {
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const to = moveByKey(event, {ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page},
      this.selected, this.entries.length);
    if (to !== null) {
      this.select(to);
    } else if (event.key === 'Escape') {
      byId('search').focus();
    }
  }

  makeRow(index) {
    const entry = this.entries[index];
    const {flags, isHot, isClass, status, change} = entry.state;
    const row = html('div', {id: `row-${index}`, class: `row ${change || ''}`, role: 'option',
      'aria-selected': index === this.selected, 'aria-posinset': index + 1,
      'aria-setsize': this.entries.length},
    html('code', {class: isHot ? 'flags is-hot' : 'flags'}, flags),
    html('span', {class: 'clipped muted'}, html('b', {}, shortName(entry)),
      isClass ? '' : parameters(entry.name, this.model.runtime), formerName(entry)),
    html('span', {class: 'clipped muted'}, entry.type.group),
    html('span', {class: `status ${status}`}, status));
    row.style.top = `${index * ROW_HEIGHT}px`;
    return row;
  }

  drawRows() {
    const {scrollTop, clientHeight} = this.element;
    const start = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.entries.length,
      Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    const rows = [];
    for (let index = start; index < end; index++) {
      rows.push(this.makeRow(index));
    }
    byId('rows').replaceChildren(...rows);
    this.element.setAttribute('aria-activedescendant', rows.length ? `row-${this.selected}` : '');
  }
}
